import { create } from 'zustand';
import { ProblemError } from '../protocol/problem.ts';
import type { Check, Workspace } from '../workspace/format.ts';
import { passes, type Actual } from '../workspace/judge.ts';
import { markPassed } from './courses.ts';
import { engine } from './run-store.ts';
import type { WorkspaceState } from './workspace.ts';

export interface Verdict {
  readonly actual: Actual;
  readonly passed: boolean;
}

interface ChecksState {
  /** A teacher's own copy of the exercise, whose checks and tables stand in for the workspace's. */
  readonly master: Workspace | undefined;
  /** Of the last run. */
  readonly verdicts: ReadonlyMap<Check, Verdict>;
}

export const NOTHING_CHECKED: ChecksState = { master: undefined, verdicts: new Map() };

export const useChecks = create<ChecksState>(() => NOTHING_CHECKED);

export function withMasterChecks(
  workspace: Workspace,
  master = useChecks.getState().master,
): Workspace {
  return master
    ? { ...workspace, checks: master.checks, tables: master.tables ?? workspace.tables }
    : workspace;
}

export async function actualOf(sql: string): Promise<Actual> {
  try {
    return await engine.ask('check', { sql });
  } catch (error) {
    if (error instanceof ProblemError) return { problem: error.problem };
    throw error;
  }
}

export async function runChecks(
  { workspace: { checks = [] }, lesson }: WorkspaceState,
  isWanted: () => boolean,
): Promise<void> {
  const verdicts = new Map<Check, Verdict>();
  for (const check of checks) {
    const actual = await actualOf(check.sql);
    if (!isWanted()) return;
    verdicts.set(check, { actual, passed: passes(check, actual) });
  }
  // Progress is stored before it is shown, so that a reload cannot take it back.
  if (lesson && [...verdicts.values()].every(({ passed }) => passed)) await markPassed(lesson);
  if (isWanted()) useChecks.setState({ verdicts });
}
