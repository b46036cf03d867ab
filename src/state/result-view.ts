import { create } from 'zustand';
import { saveFile } from '../data/save-file.ts';
import { tableNameFor } from '../data/table-name.ts';
import type { ExportFormat, Filter, Questions, Sort } from '../protocol/questions.ts';
import { ResultPages } from '../sandbox/result-pages.ts';
import { copyText } from './clipboard.ts';
import { failureOf } from './engine-failure.ts';
import { notifyOf } from './notices.ts';
import { engine, useRun, type RunState } from './run-store.ts';
import { useWorkspace } from './workspace.ts';

/** How the grid shows the result. */
interface ResultView {
  readonly sort: Sort | undefined;
  readonly filter: Filter;
  /** The sorted or filtered rows, once the engine has them. */
  readonly pages: ResultPages | undefined;
  readonly isPending: boolean;
}

const PLAIN: ResultView = {
  sort: undefined,
  filter: { text: '' },
  pages: undefined,
  isPending: false,
};

export const useResultView = create<ResultView>(() => PLAIN);

export function shownResult({ results, shownResult: index }: RunState): ResultPages | undefined {
  return results[index];
}

let asking = new AbortController();

useRun.subscribe((state, previous) => {
  if (shownResult(state) === shownResult(previous)) return;
  asking.abort();
  useResultView.setState(PLAIN);
});

export async function changeView(
  change: Partial<Pick<ResultView, 'sort' | 'filter'>>,
): Promise<void> {
  asking.abort();
  const { signal } = (asking = new AbortController());
  const base = shownResult(useRun.getState());
  useResultView.setState({ ...change, isPending: true });
  const { sort, filter } = useResultView.getState();
  let pages: ResultPages | undefined;
  try {
    if (base && (sort || filter.text)) {
      pages = new ResultPages(
        engine,
        await engine.ask(
          'view',
          { result: base.result.id, sort, filter: filter.text ? filter : undefined },
          signal,
        ),
      );
      await pages.load(0, 0);
    }
    if (!signal.aborted) useResultView.setState({ pages, isPending: false });
  } catch (error) {
    if (signal.aborted) return;
    useResultView.setState(PLAIN);
    report(error);
  }
}

/** Ascending, then descending, then as the query gave it. */
export function cycleSort(column: number): void {
  const { sort } = useResultView.getState();
  const isSorted = sort?.column === column;
  void changeView({
    sort: isSorted && sort.descending ? undefined : { column, descending: isSorted },
  });
}

const EXTENSIONS: Record<ExportFormat, string> = {
  csv: 'csv',
  jsonl: 'jsonl',
  parquet: 'parquet',
  markdown: 'md',
};

export async function exportResult({ result }: ResultPages, format: ExportFormat): Promise<void> {
  useRun.setState({ activity: 'exporting' });
  try {
    saveFile(
      await engine.ask('export', { result: result.id, format }),
      `${tableNameFor(useWorkspace.getState().workspace.title)}.${EXTENSIONS[format]}`,
    );
  } catch (error) {
    report(error);
  } finally {
    if (useRun.getState().activity === 'exporting') useRun.setState({ activity: 'idle' });
  }
}

export async function copyBlock(block: Questions['copy']): Promise<void> {
  await engine.ask('copy', block).then(copyText, report);
}

function report(error: unknown): void {
  const problem = failureOf(error);
  if (problem) notifyOf('result', problem);
}
