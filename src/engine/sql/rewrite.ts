import type { TextRange } from '../../protocol/compiled-module.ts';
import { quoteName } from '../../sql/quote.ts';
import type { Statement } from '../../sql/script.ts';
import { isWord, nameOf, wordOf, type Token } from '../../sql/tokens.ts';
import {
  Positions,
  groupTokens,
  isGroup,
  isQuery,
  splitAtCommas,
  textOf,
  type Group,
  type Node,
} from '../../sql/tree.ts';
import { aggregateParts, rewriteAggregateCall } from './aggregate-call.ts';
import { selectItems, type SelectItem } from './column-names.ts';
import { rewriteConstructor, type CallSyntax } from './constructors.ts';
import { translateHiveType } from './hive-types.ts';
import { rewriteLazyCall } from './lazy-call.ts';
import { added, isWritten, kept, type Piece } from './pieces.ts';
import { expandTableCalls, type TableFunctions } from './table-calls.ts';

/** How SQL reaches a function that is written in TypeScript. */
export interface Route {
  /** The name that DuckDB knows it by, which differs when it shadows a built-in. */
  readonly sqlName: string;
  readonly shortCircuit: boolean;
  readonly isAggregate: boolean;
  /** For a table function. */
  readonly table: ReturnType<TableFunctions>;
}

export interface CallText extends TextRange {
  /** In lower case. */
  readonly name: string;
  readonly brackets: TextRange;
  /** The name of the select item that it is part of. */
  column?: string;
  readonly args: readonly (TextRange & { readonly text: string })[];
  /** Whether it stands where DuckDB computes once for each distinct value, not once for each row. */
  readonly shared: 'in a lateral join' | 'in a subquery' | undefined;
}

export interface Rewritten {
  readonly sql: string;
  readonly pieces: readonly Piece[];
  /** The calls of functions that are written in TypeScript. */
  readonly calls: readonly CallText[];
}

/** What the names in a statement stand for. */
export interface Names {
  readonly route: (name: string) => Route | undefined;
  /** The macros that the script has made, whose calls are DuckDB's own business. */
  readonly macros: ReadonlySet<string>;
  /** The offsets of the `MAP(a, b)` calls that DuckDB has refused as its own. */
  readonly hiveMaps: ReadonlySet<number>;
}

interface Context {
  /** Inside `STRUCT(…)` or `MAP(…)` as a type, nothing is a call. */
  readonly inType: boolean;
  readonly shared: CallText['shared'];
}

/**
 * Turns a statement into DuckDB's SQL. It works on tokens, so strings, comments and quoted names are
 * never touched, and it changes only what DuckDB would refuse and the calls of our own functions.
 */
export function rewrite(statement: Statement, { route, macros, hiveMaps }: Names): Rewritten {
  const calls: CallText[] = [];

  const tableFunctions: TableFunctions = (name) =>
    macros.has(name) ? undefined : route(name)?.table;

  function renderSiblings(
    typed: readonly Node[],
    level: 'statement' | 'brackets',
    context: Context,
  ): Piece[] {
    const nodes =
      level === 'statement' || isQuery(typed) ? expandTableCalls(typed, tableFunctions) : typed;
    const positions = new Positions(nodes, level);
    const items = new Map(selectItems(nodes, positions).map((item) => [item.first, item]));
    const pieces: Piece[] = [];
    /** The select item that is being rendered, and how much had been rendered before it. */
    let open: (SelectItem & { pieces: number; calls: number }) | undefined;

    for (let index = 0; index < nodes.length;) {
      const starting = items.get(index);
      if (starting) open = { ...starting, pieces: pieces.length, calls: calls.length };
      const step = renderAt(nodes, index, positions, context);
      for (const piece of step.pieces) pieces.push(piece);
      index = step.next;
      if (!open || index <= open.last) continue;

      for (const call of calls.slice(open.calls)) call.column ??= open.name;
      const changed =
        calls.length > open.calls ||
        pieces.slice(open.pieces).some((piece) => piece.added && !isQuotedName(piece));
      if (changed && open.isUnnamed && index === open.last + 1 && !isWritten(nodes[open.first]!))
        pieces.push(added(` AS ${quoteName(open.name!)} `, nodes[open.last]!));
      open = undefined;
    }
    return pieces;
  }

  function renderAt(
    nodes: readonly Node[],
    index: number,
    positions: Positions,
    context: Context,
  ): { pieces: Piece[]; next: number } {
    const [node, following] = [nodes[index]!, nodes[index + 1]];
    if (node.kind === 'group')
      return {
        pieces: renderGroup(node, innerContext(nodes, index, positions, context)),
        next: index + 1,
      };

    const isExpression = !context.inType && positions.startsExpression(index);
    const type = isExpression ? undefined : translateHiveType(nodes, index);
    if (type) return { pieces: [added(` ${type.sql}`, node)], next: type.next };

    // `TIMESTAMP(3) '2012-12-01'` is a literal.
    const isCall = isGroup(following) && nodes[index + 2]?.kind !== 'string';
    const isMethod = !context.inType && positions.isMethod(index);
    const call =
      isCall && (isExpression || isMethod) && !isWritten(node)
        ? renderCall(node, following, nodes.slice(index + 2, index + 6), isMethod, context)
        : undefined;
    return call
      ? { pieces: call.pieces, next: index + 2 + call.clauses }
      : { pieces: renderToken(node), next: index + 1 };
  }

  /** `clauses` counts the nodes after the brackets that it has taken too. */
  function renderCall(
    name: Token,
    brackets: Group,
    after: readonly Node[],
    isMethod: boolean,
    context: Context,
  ): { pieces: Piece[]; clauses: number } | undefined {
    const functionName = nameOf(name)?.toLowerCase() ?? '';
    if (macros.has(functionName)) return undefined;
    const target = route(functionName);
    const aggregate =
      target?.isAggregate && !isMethod ? aggregateParts(brackets.children, after) : undefined;
    const args = aggregate?.args ?? splitAtCommas(brackets.children);
    if (args.some((arg) => arg.length === 0)) return undefined;
    const syntax: CallSyntax = {
      name,
      brackets,
      args,
      render: (nodes) => renderSiblings(nodes, 'brackets', context),
    };
    if (!target) {
      const pieces = isMethod
        ? undefined
        : rewriteConstructor(wordOf(name), syntax, hiveMaps.has(name.start));
      return pieces && { pieces, clauses: 0 };
    }

    calls.push({
      name: functionName,
      start: name.start,
      end: brackets.end,
      brackets,
      args: args
        .filter((arg) => !arg.every(isWritten))
        .map((arg) => ({ start: arg[0]!.start, end: arg.at(-1)!.end, text: textOf(arg) })),
      shared: context.shared,
    });
    const lazy =
      target.shortCircuit && !isMethod ? rewriteLazyCall(functionName, syntax) : undefined;
    const head =
      target.sqlName === functionName
        ? renderToken(name)
        : [added(` ${quoteName(target.sqlName)}`, name)];
    return {
      pieces: lazy ?? [
        ...head,
        ...(aggregate ? rewriteAggregateCall(syntax, aggregate) : renderGroup(brackets, context)),
      ],
      clauses: aggregate?.clauses.length ?? 0,
    };
  }

  function renderGroup({ open, children, close }: Group, context: Context): Piece[] {
    return [
      ...kept(open),
      ...renderSiblings(children, 'brackets', context),
      ...(close ? kept(close) : []),
    ];
  }

  const pieces = renderSiblings(groupTokens(statement.tokens), 'statement', {
    inType: false,
    shared: undefined,
  });
  return { sql: pieces.map((piece) => piece.text).join(''), pieces, calls };
}

function renderToken(token: Token): Piece[] {
  const name = token.kind === 'backticked' ? nameOf(token) : undefined;
  return name === undefined ? kept(token) : [added(` ${quoteName(name)}`, token)];
}

/** A column in backticks needs no alias: DuckDB names it after the column. */
function isQuotedName({ text }: Piece): boolean {
  return text.startsWith(' "') && text.endsWith('"');
}

function innerContext(
  nodes: readonly Node[],
  index: number,
  positions: Positions,
  outer: Context,
): Context {
  const { children } = nodes[index] as Group;
  const before = nodes[index - 1];
  const followsName = nameOf(before) !== undefined && !positions.startsExpression(index);
  const inType =
    outer.inType ||
    (isWord(before, 'map', 'struct', 'union', 'row') &&
      !isQuery(children) &&
      !positions.startsExpression(index - 1));

  const inFrom = positions.clauses[index] === 'from';
  const isFirstTable = isWord(nodes[index - (followsName ? 2 : 1)], 'from');
  const isJoinedFunction =
    inFrom &&
    !isFirstTable &&
    followsName &&
    !positions.startsExpression(index - 1) &&
    !isQuery(children);
  const readsNoTable = isQuery(children) && !children.some((child) => isWord(child, 'from'));
  if (isJoinedFunction) return { inType, shared: 'in a lateral join' };
  if (
    readsNoTable &&
    positions.clauses[index] !== '' &&
    positions.clauses[index] !== 'with' &&
    !isFirstTable
  )
    return { inType, shared: 'in a subquery' };
  return { inType, shared: outer.shared };
}
