import type { TextRange } from '../protocol/compiled-module.ts';
import { RunOutcomeSchema, type RunRequest } from '../protocol/messages.ts';
import { ResultPages } from '../sandbox/result-pages.ts';
import { SandboxEnded } from '../sandbox/sandbox.ts';
import { recordRun } from '../workspace/history.ts';
import { markFinished, markStarted } from '../workspace/unfinished-runs.ts';
import { whenSaved } from './autosave.ts';
import { NOTHING_CHECKED, runChecks, useChecks, withMasterChecks } from './checks.ts';
import { failureOf } from './engine-failure.ts';
import { prepareRun } from './run-request.ts';
import { engine, flushLines, useRun, type RunState } from './run-store.ts';
import { useView } from './view.ts';
import { useWorkspace } from './workspace.ts';

/** A run that nobody asked for must not keep a reader's machine busy. */
export const AUTOMATIC_RUN_SECONDS = 15;

interface RunOptions {
  readonly selection?: TextRange;
  /** It runs because a workspace was opened. */
  readonly automatic?: boolean;
}

/** Counts runs and stops. A run whose number is no longer this one leaves the screen alone. */
let latest = 0;

export async function run({ selection, automatic }: RunOptions = {}): Promise<void> {
  const ticket = ++latest;
  const workspace = withMasterChecks(useWorkspace.getState().workspace);
  const opened = { ...useWorkspace.getState(), workspace };
  const finish = (state: Partial<RunState>): void => {
    if (ticket !== latest) return;
    flushLines();
    const cleared = {
      isTraced: false,
      results: [],
      problems: [],
      warnings: [],
      statementsRun: 0,
      texts: { udfs: workspace.udfs, sql: workspace.sql },
    };
    useRun.setState({ ...cleared, activity: 'idle', ending: 'finished', serial: ticket, ...state });
    // After the result has been painted.
    requestAnimationFrame(() => setTimeout(() => useView.setState({ wantsEditors: true })));
    useView.setState(({ outputPane }) => ({
      outputPane: state.problems?.length && outputPane !== 'trace' ? 'results' : outputPane,
    }));
  };
  const wasRunning = ['running', 'checking'].includes(useRun.getState().activity);
  useRun.setState({ activity: 'starting', progress: undefined });
  useChecks.setState({ verdicts: NOTHING_CHECKED.verdicts });
  // On a phone, a lesson opens on its text.
  if (!automatic) useView.setState({ section: 'output' });

  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    if (wasRunning) await engine.stop();
    if (!selection) engine.dropGlobals();
    const [request] = await Promise.all([
      prepareRun(opened, selection),
      engine.ready(),
      whenSaved(),
    ]);
    if (Array.isArray(request)) return finish({ problems: request });
    if (ticket !== latest) return;

    if (!automatic && !opened.embed) void recordRun(workspace);
    await markStarted(workspace);
    if (ticket !== latest) return void markFinished(workspace);
    if (automatic)
      timer = setTimeout(
        () => void (ticket === latest && stop('timed-out')),
        AUTOMATIC_RUN_SECONDS * 1000,
      );
    const { spent, ...state } = await execute(request, () => ticket === latest);
    const isDone = state.ending === 'finished' && !spent;
    // Code that does not load would fail every check for a reason that is not theirs.
    const hasLoaded = state.problems?.[0]?.spans.some(({ file }) => file === 'sql') ?? true;
    if (isDone && hasLoaded && workspace.checks?.length && !selection) {
      finish({ ...state, activity: 'checking' });
      await runChecks(opened, () => ticket === latest);
      if (ticket !== latest) return;
      useRun.setState({ activity: 'idle' });
    } else finish(state);
    if (isDone) void markFinished(workspace);
  } catch (error) {
    const problem = failureOf(error);
    finish(problem ? { problems: [problem] } : { ending: 'stopped' });
  } finally {
    clearTimeout(timer);
  }
}

async function execute(
  request: RunRequest,
  isWanted: () => boolean,
): Promise<Partial<RunState> & { spent: boolean }> {
  flushLines();
  useRun.setState({ activity: 'running', lines: [], linesOmitted: 0 });
  const outcome = await engine.work(RunOutcomeSchema, (remote) =>
    // It may have waited behind another job, and been stopped meanwhile.
    isWanted() ? remote.run(request) : Promise.reject(new SandboxEnded('stopped')),
  );
  const { problem, spent, statementsRun, warnings, functions, linesOmitted } = outcome;
  engine.hasGlobals = outcome.leftGlobals;
  if (spent) engine.restart();
  const results = spent ? [] : outcome.results.map((result) => new ResultPages(engine, result));
  // With its first page in hand, the grid appears whole.
  await results.at(-1)?.load(0, 0);
  return {
    spent,
    isTraced: !spent,
    results,
    statementsRun,
    warnings,
    functions,
    linesOmitted,
    shownResult: results.length - 1,
    problems: problem ? [problem] : [],
    scriptTables: outcome.tables,
    ending: outcome.stopped ? 'stopped' : 'finished',
  };
}

export async function stop(ending: 'stopped' | 'timed-out' = 'stopped'): Promise<void> {
  const ticket = ++latest;
  const wasRunning = ['starting', 'running', 'checking'].includes(useRun.getState().activity);
  await engine.stop();
  if (ticket !== latest || !wasRunning) return;
  flushLines();
  useRun.setState({ activity: 'idle', ending, results: [], problems: [], warnings: [] });
  useView.setState({ wantsEditors: true });
}

/** Lets go of the run under way, because another workspace is taking the screen. */
export function abandonRun(): void {
  latest++;
}

export function runSelection(): Promise<void> {
  return run({ selection: useView.getState().selection });
}
