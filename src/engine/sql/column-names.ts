import { isSymbol, isWord, nameOf } from '../../sql/tokens.ts';
import { isGroup, textOf, tokensOf, type Node, type Positions } from '../../sql/tree.ts';

export interface SelectItem {
  readonly first: number;
  readonly last: number;
  /** It surely has no name of its own, so DuckDB would name it after the rewritten text. */
  readonly isUnnamed: boolean;
  readonly name: string | undefined;
}

/** The items of the select lists among some sibling nodes. */
export function selectItems(nodes: readonly Node[], positions: Positions): SelectItem[] {
  const items: SelectItem[] = [];
  const isInList = (index: number): boolean =>
    positions.clauses[index] === 'select' && !isWord(nodes[index], 'select');
  for (let first = 0; first < nodes.length; first++) {
    if (!isInList(first)) continue;
    if (isWord(nodes[first], 'distinct', 'all')) first += isWord(nodes[first + 1], 'on') ? 3 : 1;
    let end = first;
    // An INSERT may go on with ON CONFLICT.
    while (isInList(end) && !isSymbol(nodes[end], ',') && !isWord(nodes[end], 'on')) end++;
    if (end > first) {
      const isUnnamed = !hasName(nodes, positions, first, end - 1);
      const alias = nameOf(nodes[isSymbol(nodes[first + 1], ':') ? first : end - 1]);
      items.push({
        first,
        last: end - 1,
        isUnnamed,
        name: isUnnamed ? textOf(nodes.slice(first, end)) : alias,
      });
    }
    if (isWord(nodes[end], 'on')) break;
    first = end;
  }
  return items;
}

function hasName(
  nodes: readonly Node[],
  positions: Positions,
  first: number,
  last: number,
): boolean {
  const item = nodes.slice(first, last + 1);
  const [before, final] = [nodes[last - 1], nodes[last]];
  const expands =
    item.some((_, offset) => positions.isStar(first + offset)) ||
    tokensOf(item).some((token) => isWord(token, 'columns'));
  if (expands || isSymbol(item[1], ':') || isWord(before, 'as')) return true;
  if (final?.kind === 'symbol') return !isSymbol(final, '>');
  if (nameOf(final) === undefined || isWord(final, 'end', 'null', 'true', 'false')) return false;
  // A final name is an alias, unless what comes before it needs an operand or a type.
  return !(
    positions.startsExpression(last) ||
    isSymbol(before, '.', '::') ||
    (isGroup(before) && isWord(final, 'isnull', 'notnull'))
  );
}
