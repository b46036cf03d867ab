import { ProblemError } from '../../protocol/problem.ts';
import { isWord } from '../../sql/tokens.ts';
import type { BoundArgument } from '../duckdb/bound-arguments.ts';
import { storesCalls } from '../sql/effects.ts';
import { sqlSpan, type PreparedText } from '../sql/prepared-text.ts';
import type { CallText } from '../sql/rewrite.ts';

const PROJECT_FIRST = 'Compute it once in a subquery or a WITH clause, and use that column here.';

/** Refuses a stateful or non-deterministic call where DuckDB would not run it once for each row. */
export class OncePerRow {
  private readonly timesBound = new Map<CallText, number>();
  /** Functions that a view or a macro calls. Those calls cannot be told from a statement's own. */
  private readonly stored = new Set<string>();
  private expandsColumns = false;

  beginPlanning({ statement: { tokens }, rewritten }: PreparedText): void {
    this.timesBound.clear();
    this.expandsColumns = tokens.some((token) => isWord(token, 'columns'));
    if (storesCalls(tokens)) {
      for (const { name } of rewritten.calls) this.stored.add(name);
    }
  }

  /** @param calls The calls in the text that this may be. */
  admit(name: string, calls: readonly CallText[], args: readonly BoundArgument[]): void {
    const [call] = calls;
    if (!call) return;
    const refuse = (message: string): never => {
      throw new ProblemError({
        title: `${name} must run once for each row`,
        message,
        hint: PROJECT_FIRST,
        spans: calls.map(sqlSpan),
      });
    };

    for (const { shared } of calls) {
      if (shared === 'in a lateral join' || (shared && args.some((arg) => !arg.foldable))) {
        refuse(
          `DuckDB would call it once for each distinct value here, ${shared}, and not for each row.`,
        );
      }
    }
    const times = (this.timesBound.get(call) ?? 0) + 1;
    this.timesBound.set(call, times);
    const mayBeAnother = this.expandsColumns || (this.stored.has(name) && args.length === 0);
    if (times > calls.length && !mayBeAnother) {
      refuse(
        'DuckDB would copy this call and run every copy, as it does in NULLIF, in CASE x WHEN, and for an alias that is used again.',
      );
    }
  }
}
