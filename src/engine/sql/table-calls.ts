import { RESERVED_WORDS } from '../../sql/names.ts';
import { quoteName } from '../../sql/quote.ts';
import { isSymbol, isWord, nameOf } from '../../sql/tokens.ts';
import { Positions, isGroup, splitAtCommas, type Group, type Node } from '../../sql/tree.ts';
import { formSql } from './call-form.ts';
import { written } from './pieces.ts';
import { requalified } from './qualifiers.ts';
import { refuseSyntax } from './unsupported.ts';

// Both of Hive's forms become an unnest in a select list. A lateral join would be closer to the text,
// but DuckDB runs that once for each distinct value, and in any order.

/** Undefined for any other name. `closes` is whether its class has a `close` that may forward rows. */
export type TableFunctions = (name: string) => { readonly closes: boolean } | undefined;

const SET_OPERATORS = ['union', 'except', 'intersect'];

/** Rewrites the calls of table functions among the nodes of one query. */
export function expandTableCalls(
  nodes: readonly Node[],
  functions: TableFunctions,
): readonly Node[] {
  const lateral = nodes.findIndex(
    (node, index) => isWord(node, 'lateral') && isWord(nodes[index + 1], 'view'),
  );
  const select = nodes.findIndex(
    (node, index) =>
      isWord(node, 'select') &&
      isGroup(nodes[index + 2]) &&
      functions(nameOf(nodes[index + 1])?.toLowerCase() ?? ''),
  );
  const expanded =
    lateral >= 0
      ? expandLateralView(nodes, lateral, functions)
      : select >= 0
        ? expandSelect(nodes, select, functions)
        : undefined;
  return expanded ? expandTableCalls(expanded, functions) : nodes;
}

function unnested(
  name: Node,
  { open, children, close }: Group,
  form: { aliases: readonly string[]; outer: boolean; hasLeft: boolean },
  functions: TableFunctions,
): Node[] {
  const { closes } =
    functions(nameOf(name)?.toLowerCase() ?? '') ??
    refuseSyntax(
      name,
      `${nameOf(name)} is not a table function.`,
      'Use explode, posexplode, or a class that extends GenericUDTF.',
    );
  const { aliases, outer, hasLeft } = form;
  const extras = [
    closes ? 'lead(false, 1, true) OVER ()' : 'false',
    // Never computed: only its field names are needed.
    hasLeft ? 'CASE WHEN false THEN struct_pack(*COLUMNS(*)) END' : 'NULL',
    formSql({ kind: 'table', aliases, outer }),
  ];
  return written(
    name,
    'unnest(',
    [name, open, ...children],
    written(open, `${children.length > 0 ? ',' : ''} ${extras.join()}`),
    [close!],
    ', max_depth := 2)',
  );
}

/** `SELECT f(x) AS (a, b) FROM …`, where the call stands alone, as Hive wants it. */
function expandSelect(
  nodes: readonly Node[],
  select: number,
  functions: TableFunctions,
): Node[] | undefined {
  const [name, brackets] = [nodes[select + 1]!, nodes[select + 2] as Group];
  const { clauses } = new Positions(nodes, 'statement');
  const listEnd = clauses.findIndex((clause, index) => index > select && clause !== 'select');
  const rest = listEnd < 0 ? [] : nodes.slice(listEnd);
  const [alias, extra] = nodes.slice(
    select + (isWord(nodes[select + 3], 'as') ? 4 : 3),
    listEnd < 0 ? undefined : listEnd,
  );
  const aliases = (isGroup(alias) ? splitAtCommas(alias.children) : alias ? [[alias]] : []).map(
    (item) => (item.length === 1 ? nameOf(item[0]) : undefined),
  );
  if (extra || !aliases.every((item) => item !== undefined))
    refuseSyntax(
      name,
      `${nameOf(name)} is a table function, so it must stand alone in SELECT.`,
      `Name its columns with AS (a, b). To keep other columns, write FROM t LATERAL VIEW ${nameOf(name)}(…) v AS a, b.`,
    );

  const call = [
    nodes[select]!,
    ...unnested(name, brackets, { aliases, outer: false, hasLeft: false }, functions),
  ];
  // ORDER BY sees the columns of an unnested struct only from outside.
  const order = nodes.some((node) => isWord(node, ...SET_OPERATORS))
    ? -1
    : rest.findIndex((node) => isWord(node, 'order'));
  const from = nodes.findIndex(
    (node, index) => index < select && clauses[index] === 'from' && isWord(node, 'from'),
  );
  if (order < 0) return [...nodes.slice(0, select), ...call, ...rest];
  const start = from < 0 ? select : from;
  return [
    ...nodes.slice(0, start),
    ...written(
      name,
      'SELECT * FROM (',
      [...nodes.slice(start, select), ...call, ...rest.slice(0, order)],
      ')',
    ),
    ...rest.slice(order),
  ];
}

/** `t LATERAL VIEW f(x) v AS a` becomes `(SELECT *, unnest(f(x)) FROM t) AS t`, and `v.a` becomes `t.a`. */
function expandLateralView(nodes: readonly Node[], at: number, functions: TableFunctions): Node[] {
  const outer = isWord(nodes[at + 2], 'outer');
  let index = at + (outer ? 3 : 2);
  const [name, brackets, viewNode] = [nodes[index++], nodes[index++], nodes[index++]];
  const view = isName(viewNode) ? nameOf(viewNode) : undefined;
  const first =
    nodes.findLastIndex(
      (node, position) => position < at && (isWord(node, 'from', 'join') || isSymbol(node, ',')),
    ) + 1;
  if (
    !name ||
    !isGroup(brackets) ||
    view === undefined ||
    first === 0 ||
    first === at ||
    nodes.slice(first, at).some((node) => isWord(node, 'on', 'using'))
  )
    refuseSyntax(
      nodes[at]!,
      'LATERAL VIEW needs a table before it, then a call and a name.',
      'Write it like this: FROM t LATERAL VIEW explode(list) v AS element. Put a join into a subquery first.',
    );

  const aliases: string[] = [];
  let end = isWord(nodes[index], 'as') ? index + 1 : index;
  for (let hasMore = true; hasMore && isName(nodes[end]); end += hasMore ? 2 : 1) {
    aliases.push(nameOf(nodes[end])!);
    hasMore = isSymbol(nodes[end + 1], ',');
  }

  const source = nodes.slice(first, at);
  const table = sourceName(source) ?? view;
  const call = unnested(name, brackets, { aliases, outer, hasLeft: true }, functions);

  const armStart =
    nodes.findLastIndex((node, position) => position < first && isWord(node, ...SET_OPERATORS)) + 1;
  const armEnd = nodes.findIndex(
    (node, position) => position >= end && isWord(node, ...SET_OPERATORS),
  );
  const requalify = (part: readonly Node[]): Node[] => requalified(part, { view, table, aliases });
  return [
    ...nodes.slice(0, armStart),
    ...requalify(nodes.slice(armStart, first)),
    ...written(name, '(SELECT *,', call, 'FROM', source, `) AS ${quoteName(table)}`),
    ...requalify(nodes.slice(end, armEnd < 0 ? undefined : armEnd)),
    ...(armEnd < 0 ? [] : nodes.slice(armEnd)),
  ];
}

function isName(node: Node | undefined): boolean {
  return (
    nameOf(node) !== undefined &&
    (node?.kind !== 'word' || !RESERVED_WORDS.has(node.text.toLowerCase()))
  );
}

/** What a table is called in its query. In `(…) t(a, b)` the last brackets name its columns. */
function sourceName(source: readonly Node[]): string | undefined {
  return nameOf(source.at(-1)) ?? (source.length > 2 ? nameOf(source.at(-2)) : undefined);
}
