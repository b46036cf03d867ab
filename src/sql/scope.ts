import type { Column, Table } from '../protocol/imports.ts';
import { RESERVED_WORDS } from './names.ts';
import { splitScript } from './script.ts';
import { isSymbol, isWord, nameOf, wordOf } from './tokens.ts';
import { Positions, groupTokens, isGroup, isQuery, splitAtCommas, type Node } from './tree.ts';

/** What can be typed at a place in a script. It works on text that is not finished. */
export interface Scope {
  /** A table's name goes here. */
  readonly wantsTable: boolean;
  /** The tables that can be named, the statement's WITH clauses among them. */
  readonly tables: readonly Table[];
  /** Those that the enclosing queries read, under their aliases. */
  readonly sources: readonly Table[];
  /** The names before the cursor, as in `t.address.`. */
  readonly qualifiers: readonly string[];
  /** The innermost call that the cursor is in. */
  readonly call?: { readonly name: string; readonly argument: number };
}

export function scopeAt(sql: string, offset: number, known: readonly Table[]): Scope {
  const statement = splitScript(sql).findLast(({ start }) => start <= offset);
  const isOver = statement && sql.slice(statement.end, offset).includes(';');
  let nodes: readonly Node[] = statement && !isOver ? groupTokens(statement.tokens) : [];
  let tables = known;
  let sources: Table[] = [];
  let call: Scope['call'];

  for (let level: 'statement' | 'brackets' = 'statement'; ; level = 'brackets') {
    tables = [...namedQueries(nodes, tables), ...tables];
    sources = [...sourcesOf(nodes, tables), ...sources];
    const inner = nodes.findIndex(
      (node) => node.kind === 'group' && node.start < offset && (offset < node.end || !node.close),
    );
    const group = nodes[inner];
    if (group?.kind !== 'group') return { tables, sources, call, ...placeIn(nodes, offset, level) };

    const name = group.open.text === '(' ? nameOf(nodes[inner - 1]) : undefined;
    const argument = group.children.filter(
      (node) => isSymbol(node, ',') && node.end <= offset,
    ).length;
    if (name && !RESERVED_WORDS.has(name.toLowerCase()))
      call = { name: name.toLowerCase(), argument };
    nodes = group.children;
  }
}

function placeIn(
  nodes: readonly Node[],
  offset: number,
  level: 'statement' | 'brackets',
): Pick<Scope, 'wantsTable' | 'qualifiers'> {
  // The word that is being typed does not count.
  let index = nodes.findLastIndex(
    (node) => node.end < offset || (node.end === offset && node.kind !== 'word'),
  );
  const qualifiers: string[] = [];
  for (; isSymbol(nodes[index], '.') && nameOf(nodes[index - 1]) !== undefined; index -= 2)
    qualifiers.unshift(nameOf(nodes[index - 1])!);
  const inFrom = new Positions(nodes, level).clauses[index] === 'from';
  const before = nodes[index];
  return {
    qualifiers,
    wantsTable:
      isWord(before, 'into', 'update', 'table', 'summarize') ||
      (inFrom && (isWord(before, 'from', 'join') || isSymbol(before, ','))),
  };
}

function sameName(a: string, b: string | undefined): boolean {
  return a.toLowerCase() === b?.toLowerCase();
}

/** Each `name AS (query)`. */
function namedQueries(nodes: readonly Node[], outer: readonly Table[]): Table[] {
  const found: Table[] = [];
  nodes.forEach((node, index) => {
    const [name, query] = [nameOf(nodes[index - 1]), nodes[index + 1]];
    if (name && isWord(node, 'as') && isGroup(query) && isQuery(query.children))
      found.unshift({ name, columns: outputOf(query.children, [...found, ...outer]) });
  });
  return found;
}

function sourcesOf(nodes: readonly Node[], tables: readonly Table[]): Table[] {
  const { clauses } = new Positions(nodes, 'brackets');
  return nodes.flatMap((node, index) => {
    const before = nodes[index - 1];
    if (
      !isWord(before, 'from', 'join', 'update') &&
      !(clauses[index] === 'from' && isSymbol(before, ','))
    )
      return [];
    const table = tables.find(({ name }) => sameName(name, nameOf(node)));
    let next = index + (node.kind !== 'group' && isGroup(nodes[index + 1]) ? 2 : 1);
    if (isWord(nodes[next], 'as')) next++;
    const alias =
      RESERVED_WORDS.has(wordOf(nodes[next])) || isWord(nodes[next], 'set')
        ? undefined
        : nameOf(nodes[next]);
    const renames = alias === undefined ? undefined : nodes[next + 1];
    const columns = isGroup(renames)
      ? renames.children.flatMap((child) =>
          nameOf(child) === undefined ? [] : { name: nameOf(child)!, type: '' },
        )
      : isGroup(node)
        ? outputOf(node.children, tables)
        : (table?.columns ?? []);
    return { name: alias ?? table?.name ?? '', columns };
  });
}

/** The columns that a query gives, as far as its text shows them. */
function outputOf(nodes: readonly Node[], outer: readonly Table[]): Column[] {
  const read = sourcesOf(nodes, [...namedQueries(nodes, outer), ...outer]).flatMap(
    ({ columns }) => columns,
  );
  const { clauses } = new Positions(nodes, 'brackets');
  const list = nodes.filter(
    (node, index) => clauses[index] === 'select' && !isWord(node, 'select', 'distinct'),
  );
  if (list.length === 0) return read;
  return splitAtCommas(list).flatMap((item) => {
    if (isSymbol(item[0], '*') || isSymbol(item.at(-1), '*')) return read;
    const name = nameOf(isSymbol(item[1], ':') ? item[0] : item.at(-1));
    if (name === undefined) return [];
    const isColumn = item.length === 1 || isSymbol(item.at(-2), '.');
    return (isColumn && read.find((column) => sameName(column.name, name))) || { name, type: '' };
  });
}

/** The columns or struct fields that can follow the qualifiers. */
export function membersOf({ sources, qualifiers: [first, ...rest] }: Scope): Column[] {
  const all = sources.flatMap(({ columns }) => columns);
  if (first === undefined) return all;
  const source = sources.find(({ name }) => sameName(name, first));
  const descend = (columns: Column[], name: string): Column[] =>
    fieldsOf(columns.find((column) => sameName(column.name, name))?.type ?? '');
  return (source ? rest : [first, ...rest]).reduce(descend, source?.columns ?? all);
}

/** The fields in a type's name, such as `struct<a:int,b:map<int,int>>`. */
function fieldsOf(type: string): Column[] {
  const fields = [''];
  let depth = 0;
  for (const [part] of (/^struct<(.*)>$/s.exec(type)?.[1] ?? '').matchAll(/`[^`]*`|[^]/g)) {
    depth += Number('<('.includes(part)) - Number('>)'.includes(part));
    if (part === ',' && depth === 0) fields.push('');
    else fields[fields.length - 1] += part;
  }
  return fields.flatMap((field) => {
    const [, quoted, plain, fieldType] = /^(?:`(.*?)`|([^:]+)):(.*)$/s.exec(field) ?? [];
    return fieldType ? { name: quoted?.replaceAll('``', '`') ?? plain!, type: fieldType } : [];
  });
}
