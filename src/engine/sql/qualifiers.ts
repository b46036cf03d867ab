import { quoteName } from '../../sql/quote.ts';
import { isSymbol, isWord, nameOf } from '../../sql/tokens.ts';
import { isGroup, tokensOf, type Node } from '../../sql/tree.ts';
import { written } from './pieces.ts';
import { refuseSyntax } from './unsupported.ts';

interface Qualifiers {
  readonly view: string;
  readonly table: string;
  readonly aliases: readonly string[];
}

/** The view's columns now belong to the table, so its name is replaced, and each `.*` is made exact. */
export function requalified(nodes: readonly Node[], qualifiers: Qualifiers): Node[] {
  const { view, table, aliases } = qualifiers;
  const is = (node: Node | undefined, name: string): boolean =>
    nameOf(node)?.toLowerCase() === name.toLowerCase();
  const result: Node[] = [];
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index]!;
    const isQualifier = isSymbol(nodes[index + 1], '.') && !isSymbol(nodes[index - 1], '.');
    if (node.kind === 'group') {
      // A subquery that declares one of these names means its own.
      const declares = tokensOf(node.children).some(
        (token, at, all) =>
          (is(token, view) || is(token, table)) &&
          !isSymbol(all[at + 1], '.') &&
          isWord(node.children[0], 'select', 'from', 'with'),
      );
      result.push(declares ? node : { ...node, children: requalified(node.children, qualifiers) });
    } else if (
      isQualifier &&
      isSymbol(nodes[index + 2], '*') &&
      (is(node, view) || is(node, table))
    ) {
      if (aliases.length === 0)
        refuseSyntax(
          node,
          `${nameOf(node)}.* needs the names of the view's columns.`,
          `Add AS and those names after ${view}.`,
        );
      const names = aliases.map(quoteName);
      if (is(node, view))
        result.push(
          ...written(node, names.map((column) => `${quoteName(table)}.${column}`).join()),
        );
      else
        result.push(
          ...excluding(
            nodes.slice(index, index + 3),
            names,
            isWord(nodes[index + 3], 'exclude') ? nodes[index + 4] : undefined,
          ),
        );
      index += is(node, table) && !is(node, view) && isWord(nodes[index + 3], 'exclude') ? 4 : 2;
    } else
      result.push(...(isQualifier && is(node, view) ? written(node, quoteName(table)) : [node]));
  }
  return result;
}

function excluding(
  star: readonly Node[],
  names: readonly string[],
  already: Node | undefined,
): Node[] {
  const others = isGroup(already) ? already.children : already ? [already] : [];
  return written(
    star[0]!,
    star,
    `EXCLUDE (${names.join()}${others.length > 0 ? ',' : ''}`,
    others,
    ')',
  );
}
