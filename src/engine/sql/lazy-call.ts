import { quoteName, quoteString } from '../../sql/quote.ts';
import { isSymbol, nameOf } from '../../sql/tokens.ts';
import { isGroup, type Node } from '../../sql/tree.ts';
import type { CallSyntax } from './constructors.ts';
import { added, joined, type Piece } from './pieces.ts';

/** The functions that a short-circuiting call is made of. adapter/short-circuit.ts explains them. */
export const LAZY_PARTS = {
  call: 'udf:lazy:call',
  begin: 'udf:lazy:begin',
  gate: 'udf:lazy:gate',
  keep: 'udf:lazy:keep',
} as const;

/** A letter for each argument of the original call. */
export const LAZY = 'L';
const EAGER = 'E';

/**
 * `f(a, g(b))` becomes `call('f', 'EL', begin(a), keep(CASE WHEN gate() THEN g(b) END))`.
 * It gives undefined when no argument has anything to compute.
 */
export function rewriteLazyCall(functionName: string, call: CallSyntax): Piece[] | undefined {
  const { name, brackets, args } = call;
  if (args.every(costsNothing)) return undefined;
  const layout = args.map((arg) => (costsNothing(arg) ? EAGER : LAZY)).join('');
  const { call: outer, begin, gate, keep } = LAZY_PARTS;
  const eager = args.filter(costsNothing).map((arg) => call.render(arg));
  const lazy = args
    .filter((arg) => !costsNothing(arg))
    .flatMap((arg) => [
      added(`, ${quoteName(keep)}(CASE WHEN ${quoteName(gate)}() THEN `, arg[0]!),
      ...call.render(arg),
      added(' END)', arg[0]!),
    ]);
  return [
    added(` ${quoteName(outer)}(`, name),
    added(`${quoteString(functionName)}, '${layout}', ${quoteName(begin)}(`, brackets),
    ...joined(eager, brackets),
    added(')', brackets),
    ...lazy,
    added(')', brackets),
  ];
}

/** A column or a literal. It cannot fail, and leaving it alone keeps a literal constant. */
function costsNothing(nodes: readonly Node[]): boolean {
  const [first, second] = nodes;
  if (nodes.length === 1 && isGroup(first)) return costsNothing(first.children);
  if (nodes.length === 1) return first?.kind !== 'group';
  if (nodes.length === 2) return isSymbol(first, '-') && second?.kind === 'number';
  return nodes.every((node, index) =>
    index % 2 === 0 ? nameOf(node) !== undefined : isSymbol(node, '.'),
  );
}
