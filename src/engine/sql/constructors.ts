import { ProblemError } from '../../protocol/problem.ts';
import { quoteName } from '../../sql/quote.ts';
import { isSymbol, stringOf } from '../../sql/tokens.ts';
import { isQuery, type Group, type Node } from '../../sql/tree.ts';
import { fieldNamesFault } from '../../udf/data-type.ts';
import { added, joined, type Piece } from './pieces.ts';

/** A name followed by brackets, where an expression may stand. */
export interface CallSyntax {
  readonly name: Node;
  readonly brackets: Group;
  readonly args: readonly Node[][];
  /** Rewrites an argument. Call it once for each that is used. */
  render(nodes: readonly Node[]): Piece[];
}

const CASTS = new Set([
  'boolean',
  'tinyint',
  'smallint',
  'int',
  'bigint',
  'float',
  'double',
  'string',
  'binary',
  'timestamp',
]);

export const CONSTRUCTOR_NAMES: readonly string[] = ['named_struct', 'array', 'map', ...CASTS];

/**
 * Hive's constructors and casts, in DuckDB's words. What is valid for DuckDB as it stands gives
 * undefined. Only types can tell whose `MAP(a, b)` is, so it is DuckDB's unless `isHiveMap`.
 */
export function rewriteConstructor(
  word: string,
  call: CallSyntax,
  isHiveMap: boolean,
): Piece[] | undefined {
  const { name, brackets, args } = call;
  const list = (items: readonly Node[][]): Piece[] => [
    added(' list_value(', name),
    ...joined(
      items.map((item) => call.render(item)),
      name,
    ),
    added(')', name),
  ];

  if (word === 'named_struct') return namedStruct(call);
  if (word === 'array' && !isQuery(brackets.children)) return list(args);
  if (
    word === 'map' &&
    args.length > 0 &&
    (args.length !== 2 || isHiveMap || isLiteral(args[0]!))
  ) {
    if (args.length % 2 === 1)
      refuse('UDFArgumentLengthException', 'MAP takes pairs of a key and a value.', name);
    const [keys, values] = [0, 1].map((parity) =>
      list(args.filter((_, index) => index % 2 === parity)),
    );
    return [added(' map(', name), ...keys!, added(',', name), ...values!, added(')', name)];
  }
  if (CASTS.has(word) && args.length === 1)
    return [added(' CAST(', name), ...call.render(args[0]!), added(` AS ${word})`, name)];
  return undefined;
}

function isLiteral(nodes: readonly Node[]): boolean {
  const [only, ...rest] = isSymbol(nodes[0], '-') ? nodes.slice(1) : nodes;
  return rest.length === 0 && (only?.kind === 'string' || only?.kind === 'number');
}

function namedStruct(call: CallSyntax): Piece[] {
  const { name, args } = call;
  if (args.length === 0 || args.length % 2 === 1) {
    refuse('UDFArgumentLengthException', 'NAMED_STRUCT takes pairs of a name and a value.', name);
  }
  const fieldNames = args
    .filter((_, index) => index % 2 === 0)
    .map(
      ([first = name, second]) =>
        (second ? undefined : stringOf(first)) ??
        refuse(
          'UDFArgumentTypeException',
          "A field's name must be a string in quotes, such as 'value'.",
          first,
        ),
    );
  const fault = fieldNamesFault(fieldNames);
  if (fault) refuse('UDFArgumentException', fault, name);
  const fields = fieldNames.map((field, index) => [
    added(`${quoteName(field)} := `, args[index * 2]![0]!),
    ...call.render(args[index * 2 + 1]!),
  ]);
  return [added(' struct_pack(', name), ...joined(fields, name), added(')', name)];
}

function refuse(title: string, message: string, { start, end }: Node): never {
  throw new ProblemError({ title, message, spans: [{ file: 'sql', start, end }] });
}
