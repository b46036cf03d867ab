import { isSymbol, isWord, nameOf } from '../../sql/tokens.ts';
import { isGroup, splitAtCommas, tokensOf, type Node } from '../../sql/tree.ts';
import { formSql } from './call-form.ts';
import type { CallSyntax } from './constructors.ts';
import { added, joined, type Piece } from './pieces.ts';

const LITERAL_WORDS = [
  'true',
  'false',
  'null',
  'array',
  'map',
  'named_struct',
  'date',
  'timestamp',
];

export interface AggregateParts {
  readonly isDistinct: boolean;
  readonly args: readonly Node[][];
  readonly orderBy: readonly Node[];
  /** FILTER and OVER, which stand after the brackets. */
  readonly clauses: readonly Node[];
}

export function aggregateParts(inside: readonly Node[], after: readonly Node[]): AggregateParts {
  const order = inside.findIndex(
    (node, index) => isWord(node, 'order') && isWord(inside[index + 1], 'by'),
  );
  const list = inside.slice(
    isWord(inside[0], 'distinct', 'all') ? 1 : 0,
    order < 0 ? undefined : order,
  );
  let end = isWord(after[0], 'filter') && isGroup(after[1]) ? 2 : 0;
  if (
    isWord(after[end], 'over') &&
    (isGroup(after[end + 1]) || nameOf(after[end + 1]) !== undefined)
  )
    end += 2;
  return {
    isDistinct: isWord(inside[0], 'distinct'),
    args: list.length === 1 && isSymbol(list[0], '*') ? [] : splitAtCommas(list),
    orderBy: order < 0 ? [] : inside.slice(order),
    clauses: after.slice(0, end),
  };
}

/**
 * `f(DISTINCT x) FILTER (…) OVER w` becomes `f(list(DISTINCT x) FILTER (…) OVER w, …)`. An aggregate
 * that is registered through the C API silently gives 0 under OVER and ORDER BY, and list does not.
 */
export function rewriteAggregateCall(
  call: CallSyntax,
  { isDistinct, args, orderBy, clauses }: AggregateParts,
): Piece[] {
  const { brackets } = call;
  const literals = args.flatMap((arg, position) => (isLiteral(arg) ? position : []));
  const fields = (): Piece[][] =>
    args.map((arg, position) => [added(`c${position} := `, arg[0]!), ...call.render(arg)]);
  const row =
    args.length > 1
      ? [added('struct_pack(', brackets), ...joined(fields(), brackets), added(')', brackets)]
      : args[0]
        ? call.render(args[0])
        : [added('true', brackets)];
  const form = formSql({
    kind: 'aggregate',
    arity: args.length,
    literals,
    isWindow: isWord(clauses.at(-2), 'over'),
  });
  return [
    added(`(system.main.list(${isDistinct ? 'DISTINCT ' : ''}`, brackets),
    ...row,
    ...call.render(orderBy),
    added(') ', brackets),
    ...call.render(clauses),
    ...literals.flatMap((position) => [added(',', brackets), ...call.render(args[position]!)]),
    added(`, ${form})`, brackets),
  ];
}

function isLiteral(nodes: readonly Node[]): boolean {
  return (
    tokensOf(nodes).every(
      (token) =>
        ['string', 'number', 'symbol'].includes(token.kind) || isWord(token, ...LITERAL_WORDS),
    ) &&
    !isSymbol(nodes[0], '#', '*') &&
    !isWord(nodes.at(-1), 'date', 'timestamp', 'map')
  );
}
