import { isSymbol, isWord, nameOf, wordOf, type Token } from './tokens.ts';

/** Tokens between brackets. */
export interface Group {
  readonly kind: 'group';
  readonly open: Token;
  /** Missing when the statement ends first. */
  readonly close?: Token;
  readonly children: readonly Node[];
  readonly start: number;
  readonly end: number;
}

export type Node = Token | Group;

/** Deeper brackets stay plain tokens. DuckDB refuses such a statement in any case. */
const MAX_DEPTH = 1000;

export function groupTokens(tokens: readonly Token[]): Node[] {
  let position = 0;
  function readUntil(closer: string | undefined, depth: number): Node[] {
    const nodes: Node[] = [];
    while (position < tokens.length && !(closer && isSymbol(tokens[position], closer))) {
      const open = tokens[position++]!;
      if (!isSymbol(open, '(', '[', '{') || depth > MAX_DEPTH) {
        nodes.push(open);
        continue;
      }
      const children = readUntil(')]}'['([{'.indexOf(open.text)], depth + 1);
      const close = tokens[position++];
      nodes.push({
        kind: 'group',
        open,
        close,
        children,
        start: open.start,
        end: (close ?? children.at(-1) ?? open).end,
      });
    }
    return nodes;
  }
  return readUntil(undefined, 0);
}

export function isGroup(node: Node | undefined, bracket: '(' | '[' | '{' = '('): node is Group {
  return node?.kind === 'group' && node.open.text === bracket && node.close !== undefined;
}

export function splitAtCommas(nodes: readonly Node[]): Node[][] {
  const items: Node[][] = [[]];
  for (const node of nodes) {
    if (isSymbol(node, ',')) items.push([]);
    else items.at(-1)!.push(node);
  }
  return items.at(-1)!.length === 0 ? items.slice(0, -1) : items;
}

export function tokensOf(nodes: readonly Node[]): Token[] {
  return nodes.flatMap((node) =>
    node.kind === 'group'
      ? [node.open, ...tokensOf(node.children), ...(node.close ? [node.close] : [])]
      : node,
  );
}

/** As typed, but on one line and without comments. */
export function textOf(nodes: readonly Node[]): string {
  return tokensOf(nodes)
    .map((token, index) => (index > 0 && token.gap ? ` ${token.text}` : token.text))
    .join('');
}

/** Whether the nodes are a query, such as the inside of a subquery's brackets. */
export function isQuery([first, second]: readonly Node[]): boolean {
  if (isGroup(first))
    return (
      isQuery(first.children) &&
      (!second || isWord(second, 'union', 'except', 'intersect', 'order', 'limit'))
    );
  return isWord(first, 'select', 'from', 'with', 'values', 'table', 'pivot', 'unpivot');
}

/** The keywords that an expression can follow. */
const BEFORE_EXPRESSION = new Set(
  `all and any asymmetric between both by case default distinct else escape for glob having if ilike in leading like
   limit not offset on or placing qualify returning select some symmetric then to trailing using when where zone`.split(
    /\s+/,
  ),
);

const CLAUSES = new Set(
  'select from with where group having window qualify order limit offset union except intersect set returning'.split(
    ' ',
  ),
);

/** Says what may stand at each position in a list of sibling nodes, without parsing SQL in full. */
export class Positions {
  /** The keyword of the clause that each node is in, if any. */
  readonly clauses: readonly string[];

  constructor(
    private readonly nodes: readonly Node[],
    private readonly level: 'statement' | 'brackets',
  ) {
    // In `extract(year FROM d)` and `a IS DISTINCT FROM b`, FROM starts no clause.
    const hasClauses = level === 'statement' || isQuery(nodes);
    let clause = '';
    this.clauses = nodes.map((node, index) => {
      const [twoBefore, before] = [nodes[index - 2], nodes[index - 1]];
      const isOperator =
        (isWord(before, 'distinct') && isWord(twoBefore, 'is', 'not')) ||
        (isWord(before, 'within', 'as') && !isWord(node, 'select', 'from', 'with'));
      const isTypeName = isWord(node, 'with') && isWord(nodes[index + 1], 'time', 'ordinality');
      if (
        hasClauses &&
        CLAUSES.has(wordOf(node)) &&
        !isOperator &&
        !isTypeName &&
        !isSymbol(before, '.')
      )
        clause = wordOf(node);
      return clause;
    });
  }

  /** False where a name followed by brackets is a table, an alias, a type or a definition. */
  startsExpression(index: number): boolean {
    const { nodes, clauses } = this;
    const before = nodes[index - 1];
    if (!before) return this.level === 'brackets';
    if (isSymbol(before, ',')) return clauses[index] !== 'from' && clauses[index] !== 'with';
    if (isSymbol(before, '*')) return !this.isStar(index - 1);
    if (before.kind === 'symbol') return !isSymbol(before, '::', '.');
    if (before.kind === 'group')
      return isWord(nodes[index - 2], 'on') && isWord(nodes[index - 3], 'distinct');
    if (isWord(before, 'from')) return clauses[index] !== 'from' || clauses[index - 2] === 'from';
    if (isWord(before, 'as')) return this.isMacroBody(index);
    return BEFORE_EXPRESSION.has(wordOf(before));
  }

  /** `x.f(y)` calls `f(x, y)`, unless `x` names the schema of the built-in functions. */
  isMethod(index: number): boolean {
    const { nodes } = this;
    if (
      !isSymbol(nodes[index - 1], '.') ||
      isWord(nodes[index - 2], 'main', 'system', 'pg_catalog')
    )
      return false;
    const isTableName =
      nameOf(nodes[index - 2]) !== undefined &&
      !this.startsExpression(index - 2) &&
      !this.isMethod(index - 2);
    return !isTableName;
  }

  /** Whether a `*` means all columns, rather than multiplication. */
  isStar(index: number): boolean {
    return (
      isSymbol(this.nodes[index], '*') &&
      (isSymbol(this.nodes[index - 1], '.') ||
        (!isSymbol(this.nodes[index - 1], '*') && this.startsExpression(index)))
    );
  }

  private isMacroBody(index: number): boolean {
    const opening = this.nodes.slice(0, 5);
    return (
      isWord(opening[0], 'create') &&
      opening.some((node) => isWord(node, 'macro', 'function')) &&
      this.clauses[index] === ''
    );
  }
}
