import { create } from 'zustand';
import { MAX_CONSOLE_LINES, type ConsoleLine, type FunctionInfo } from '../protocol/messages.ts';
import type { Progress, Table } from '../protocol/imports.ts';
import type { Problem } from '../protocol/problem.ts';
import { EngineClient } from '../sandbox/engine-client.ts';
import type { ResultPages } from '../sandbox/result-pages.ts';

/** Why there is no result to show, when no problem says it. */
export type Ending = 'none' | 'finished' | 'stopped' | 'timed-out' | 'held-back' | 'restarted';

export interface RunState {
  readonly activity: 'idle' | 'starting' | 'running' | 'checking' | 'importing' | 'exporting';
  readonly progress?: Progress;
  /** Counts the runs that have ended, so that what was learnt about one can be dropped. */
  readonly serial: number;
  readonly ending: Ending;
  /** The engine has the trace of the last run. */
  readonly isTraced: boolean;
  /** The texts that the spans below refer to. */
  readonly texts: { readonly udfs: string; readonly sql: string };
  readonly results: readonly ResultPages[];
  readonly shownResult: number;
  readonly statementsRun: number;
  readonly problems: readonly Problem[];
  readonly warnings: readonly Problem[];
  readonly lines: readonly ConsoleLine[];
  readonly linesOmitted: number;
  readonly functions: readonly FunctionInfo[];
  readonly scriptTables: readonly Table[];
}

export const NOTHING_RUN: RunState = {
  activity: 'idle',
  progress: undefined,
  serial: 0,
  ending: 'none',
  isTraced: false,
  texts: { udfs: '', sql: '' },
  results: [],
  shownResult: 0,
  statementsRun: 0,
  problems: [],
  warnings: [],
  lines: [],
  linesOmitted: 0,
  functions: [],
  scriptTables: [],
};

export const useRun = create<RunState>(() => ({ ...NOTHING_RUN, activity: 'starting' }));

let arrivedLines: ConsoleLine[] = [];

/** Shows the lines that have come. They come a message each, and a render for each would be slow. */
export function flushLines(): void {
  const arrived = arrivedLines;
  arrivedLines = [];
  if (arrived.length > 0)
    useRun.setState(({ lines }) => ({ lines: [...lines, ...arrived].slice(0, MAX_CONSOLE_LINES) }));
}

export const engine = new EngineClient({
  onLine(line) {
    if (arrivedLines.push(line) === 1) setTimeout(flushLines, 50);
  },
  onProgress(progress) {
    const shown = useRun.getState().progress;
    if (progress.stage !== shown?.stage || (progress.fraction ?? 0) - (shown.fraction ?? 0) >= 0.01)
      useRun.setState({ progress });
  },
  onRestart() {
    useRun.setState(({ results, ending }) => ({
      results: [],
      scriptTables: [],
      isTraced: false,
      ending: results.length > 0 ? 'restarted' : ending,
    }));
  },
});
