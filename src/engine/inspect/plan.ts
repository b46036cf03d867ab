import * as v from 'valibot';
import type { Answers, PlanNode, Questions } from '../../protocol/questions.ts';
import { splitScript } from '../../sql/script.ts';
import { isWord, nameOf, tokenize } from '../../sql/tokens.ts';
import { groupTokens, isGroup, type Node } from '../../sql/tree.ts';
import { SITE_PREFIX, type ExplainedSite } from '../adapter/binder.ts';
import { sqlSpan } from '../sql/prepared-text.ts';
import { withoutInternalNames } from '../sql/sql-problem.ts';
import { ValueError } from '../value-error.ts';
import type { Subject } from './relation.ts';

interface Operator {
  name: string;
  children: Operator[];
  extra_info: Record<string, string | string[]>;
}

const OperatorSchema: v.GenericSchema<Operator> = v.object({
  name: v.string(),
  children: v.array(v.lazy(() => OperatorSchema)),
  extra_info: v.record(v.string(), v.union([v.string(), v.array(v.string())])),
});

/** For labels that would only repeat their step's name. */
const LABELS: Partial<Record<string, string>> = { Projections: 'Columns', 'Order By': 'Keys' };
const ESTIMATE = 'Estimated Cardinality';

/** DuckDB's plan for a statement, with each function's calls under the step that makes them. */
export async function answerPlan(
  { session }: Subject,
  { sql, statement: range }: Questions['plan'],
): Promise<Answers['plan']> {
  const [statement] = splitScript(sql, range);
  const first = statement?.tokens[0];
  if (
    !statement ||
    !(
      first?.kind === 'symbol' ||
      isWord(first, 'select', 'from', 'with', 'values', 'table', 'unpivot')
    )
  ) {
    throw new ValueError('Only a query has a plan to show.');
  }
  const { json, sites } = await session.explain(statement);
  const placed = new Set<ExplainedSite>();
  const describe = ({ display, call }: ExplainedSite): PlanNode['calls'][number] => ({
    display,
    span: call && sqlSpan(call),
  });

  /** Children first, so that a named column is given to the lowest step that has it: the one that computes it. */
  function nodeOf({ name, children, extra_info: info }: Operator): PlanNode[] {
    const below = children.flatMap(nodeOf);
    const entries = Object.entries(info).map(
      ([label, value]) => [label, [value].flat().flatMap((text) => text.split('\n'))] as const,
    );
    const texts = entries.flatMap(([, lines]) => lines);
    // Packing values for a sort or a join is DuckDB's own housekeeping.
    if (name.trim() === 'PROJECTION' && texts.some((text) => text.startsWith('__internal')))
      return below;

    // DuckDB prints a named column by its name alone.
    const calls = sites.filter(
      (site, index) =>
        texts.some((text) => new RegExp(`${SITE_PREFIX}${index}\\b`).test(text)) ||
        (!placed.has(site) &&
          !site.folded &&
          name.trim() === 'PROJECTION' &&
          texts.includes(site.call?.column ?? '\0')),
    );
    for (const site of calls) placed.add(site);
    // `#0` is a column that passes through.
    const details = entries
      .map(([label, lines]) => [label, lines.filter((line) => !/^(#\d+)?$/.test(line))] as const)
      .filter(([label, lines]) => label !== ESTIMATE && !label.startsWith('__') && lines.length > 0)
      .map(([label, lines]): [string, string] => [
        LABELS[label] ?? label,
        lines.map((line) => withDisplayStrings(line, sites)).join(', '),
      ]);
    if (name.trim() === 'PROJECTION' && details.length + calls.length === 0) return below;
    const estimate = info[ESTIMATE];
    return [
      {
        name: name.trim(),
        details,
        estimatedRows: estimate === undefined ? undefined : Number(estimate),
        calls: calls.map(describe),
        children: below,
      },
    ];
  }

  const roots = v.parse(v.array(OperatorSchema), JSON.parse(json)).flatMap(nodeOf);
  return {
    roots,
    elsewhere: sites
      .filter((site) => !placed.has(site))
      .map((site) => ({ ...describe(site), folded: site.folded })),
  };
}

/** Puts each call's display string in place of its numbered name and its arguments. */
function withDisplayStrings(text: string, sites: readonly ExplainedSite[]): string {
  const quoted = text.replaceAll(new RegExp(`"?(${SITE_PREFIX}\\d+)"?`, 'g'), '"$1"');
  let result = '';
  let position = 0;
  function visit(nodes: readonly Node[]): void {
    for (let index = 0; index < nodes.length; index++) {
      const [node, next] = [nodes[index]!, nodes[index + 1]];
      const name = nameOf(node);
      if (node.kind === 'group') visit(node.children);
      if (!name?.startsWith(SITE_PREFIX) || !isGroup(next)) continue;
      result +=
        quoted.slice(position, node.start) + sites[Number(name.slice(SITE_PREFIX.length))]?.display;
      position = next.end;
      index++;
    }
  }
  visit(groupTokens(tokenize(quoted)));
  return withoutInternalNames(result + quoted.slice(position));
}
