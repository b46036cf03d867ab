import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../protocol/counted.ts';
import type { ResultPages } from '../../sandbox/result-pages.ts';
import { shownResult, useResultView } from '../../state/result-view.ts';
import { useRun, type RunState } from '../../state/run-store.ts';

const ACTIVITIES = {
  starting: 'Starting…',
  running: 'Running…',
  checking: 'Checking…',
  importing: 'Importing…',
  exporting: 'Exporting…',
};

export function RunStatus(): ReactNode {
  const isBusy = useRun((state) => state.activity !== 'idle');
  const elapsedMs = useRun((state) => shownResult(state)?.result.elapsedMs);
  const view = useResultView((state) => state.pages);
  return (
    <output className="run-status" role="status" aria-label="Run status">
      {isBusy && <LoaderCircle className="spin" />}
      <data className="truncate" value={elapsedMs}>
        {useRun((state) => statusText(state, view))}
      </data>
    </output>
  );
}

function statusText(
  { activity, ending, problems, results, shownResult: shown, statementsRun }: RunState,
  view: ResultPages | undefined,
): string {
  if (activity !== 'idle') return ACTIVITIES[activity];
  if (problems.length > 0) return 'Failed';
  if (ending === 'stopped' || ending === 'timed-out') return 'Stopped';
  const result = results[shown]?.result;
  if (!result)
    return ending === 'finished' ? `${counted(statementsRun, 'statement')} run` : 'Ready';
  const filtered =
    view && view.result.rowCount !== result.rowCount
      ? `${view.result.rowCount.toLocaleString('en-US')} of `
      : '';
  const rows = filtered + counted(result.rowCount, 'row');
  const time =
    result.elapsedMs < 1000
      ? `${Math.ceil(result.elapsedMs)} ms`
      : `${(result.elapsedMs / 1000).toFixed(1)} s`;
  return `${result.truncated ? `First ${rows}, the limit; there are more` : rows} · ${time}`;
}

/** For a script with several results. */
export function ResultPicker(): ReactNode {
  const { results, shownResult: shown, texts } = useRun();
  if (results.length < 2) return null;
  return (
    <div className="result-picker" role="group" aria-label="Results of the script">
      {results.map(({ result: { id, statement } }, index) => (
        <button
          key={id}
          className="button small"
          aria-label={`Result ${index + 1}`}
          aria-pressed={index === shown}
          title={texts.sql.slice(statement.start, statement.end).slice(0, 300)}
          onClick={() => useRun.setState({ shownResult: index })}
        >
          {index === 0 && 'Result '}
          {index + 1}
        </button>
      ))}
    </div>
  );
}
