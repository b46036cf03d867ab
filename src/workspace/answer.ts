import type { Workspace } from './format.ts';

/** The student's code with the checks, and none of the teaching that the teacher already has. */
export function answerOf(
  { version, title, udfs, sql, chart, tables, checks }: Workspace,
  student: string,
): Workspace {
  return {
    version,
    title: `${title}, by ${student}`,
    udfs,
    sql,
    chart,
    tables,
    checks: checks?.map(({ hint: _hint, ...check }) => check),
  };
}
