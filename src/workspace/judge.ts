import type { Cells } from '../protocol/messages.ts';
import type { Problem } from '../protocol/problem.ts';
import type { Answers } from '../protocol/questions.ts';
import type { Check } from './format.ts';

/** What a check's SQL gave. */
export type Actual = Answers['check'] | { readonly problem: Problem };

export function passes({ expect, expectError, ordered }: Check, actual: Actual): boolean {
  if ('problem' in actual) {
    const { title, message } = actual.problem;
    return (
      expectError !== undefined &&
      `${title} ${message}`.toLowerCase().includes(expectError.toLowerCase())
    );
  }
  if (expectError !== undefined) return false;
  if (!expect) return true;
  const textOf = (rows: Cells): string => {
    const lines = rows.map((row) => JSON.stringify(row));
    return (ordered ? lines : lines.toSorted()).join('\n');
  };
  return actual.rowCount === expect.length && textOf(actual.rows) === textOf(expect);
}
