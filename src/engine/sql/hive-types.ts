import { quoteName } from '../../sql/quote.ts';
import { isSymbol, nameOf, wordOf } from '../../sql/tokens.ts';
import { isGroup, textOf, type Node } from '../../sql/tree.ts';
import { MAX_NESTING } from '../../udf/data-type.ts';

interface TranslatedType {
  readonly sql: string;
  /** The index of the first node after the type. */
  readonly next: number;
}

/** Reads `ARRAY<…>`, `MAP<…,…>` or `STRUCT<name:…>` at an index, and spells it as DuckDB does. */
export function translateHiveType(
  nodes: readonly Node[],
  start: number,
): TranslatedType | undefined {
  let index = start;
  const take = (symbol: string): boolean => isSymbol(nodes[index], symbol) && ++index > 0;

  function readNested(depth: number): string | undefined {
    const kind = wordOf(nodes[index]);
    if (
      !['array', 'map', 'struct'].includes(kind) ||
      !isSymbol(nodes[index + 1], '<') ||
      depth > MAX_NESTING
    )
      return undefined;
    index += 2;
    const parts: string[] = [];
    do {
      const part = kind === 'struct' ? readField(depth) : readType(depth);
      if (part === undefined) return undefined;
      parts.push(part);
    } while (take(','));
    if (!take('>')) return undefined;
    if (kind === 'array') return parts.length === 1 ? `${parts[0]}[]` : undefined;
    return `${kind.toUpperCase()}(${parts.join(', ')})`;
  }

  function readField(depth: number): string | undefined {
    const name = nameOf(nodes[index++]);
    const type = name !== undefined && take(':') ? readType(depth) : undefined;
    return type && `${quoteName(name!)} ${type}`;
  }

  function readType(depth: number): string | undefined {
    if (isSymbol(nodes[index + 1], '<')) return readNested(depth + 1);
    const first = index;
    while (nodes[index]?.kind === 'word' || (index > first && isGroup(nodes[index]))) index++;
    return textOf(nodes.slice(first, index)) || undefined;
  }

  const sql = readNested(1);
  return sql === undefined ? undefined : { sql, next: index };
}
