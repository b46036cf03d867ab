import { CircleCheck, CirclePause, LoaderCircle, Play, RotateCcw, TimerOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRun, type Ending } from '../../state/run-store.ts';
import { AUTOMATIC_RUN_SECONDS, run } from '../../state/run.ts';
import { useView } from '../../state/view.ts';
import { EmptyState } from '../common/empty-state.tsx';
import { ResultGrid } from '../grid/result-grid.tsx';
import { MODIFIER } from '../shell/shortcuts.ts';
import { ProblemCard } from './problem-card.tsx';

const ENDINGS: Record<Ending, { icon: ReactNode; title: string; text: string; action?: string }> = {
  none: {
    icon: <Play />,
    title: 'Nothing has run yet',
    text: `Write a query, and press Run or ${MODIFIER}+Enter.`,
  },
  finished: {
    icon: <CircleCheck />,
    title: 'Done, with no rows to show',
    text: 'Add a SELECT to see a result.',
  },
  stopped: {
    icon: <CirclePause />,
    title: 'Stopped',
    text: 'Your code and tables are as they were.',
  },
  'timed-out': {
    icon: <TimerOff />,
    title: `Stopped after ${AUTOMATIC_RUN_SECONDS} seconds`,
    text: 'This ran by itself when it opened. A run that you start has no time limit.',
    action: 'Run again',
  },
  'held-back': {
    icon: <CirclePause />,
    title: 'This did not finish last time',
    text: 'So it has not run by itself. It may have an endless loop.',
    action: 'Try it again',
  },
  restarted: {
    icon: <RotateCcw />,
    title: 'The engine has restarted',
    text: 'The last result went with it.',
    action: 'Run again',
  },
};

export function ResultsPane(): ReactNode {
  const { activity, ending, problems, warnings, results, shownResult } = useRun();
  const isLarge = useView((state) => state.isPresenting);
  const pages = results[shownResult];
  const isRunning = activity === 'starting' || activity === 'running';
  const { icon, title, text, action } = ENDINGS[ending];

  return (
    <div className="pane results" aria-busy={isRunning}>
      {problems.length + warnings.length > 0 && (
        <div className="problems" data-alone={!pages}>
          {problems.length > 0 && (
            <div role="alert">
              {problems.map((problem, index) => (
                <ProblemCard key={index} problem={problem} tone="error" />
              ))}
            </div>
          )}
          {warnings.map((warning, index) => (
            <ProblemCard key={index} problem={warning} tone="warning" />
          ))}
        </div>
      )}
      {pages && <ResultGrid key={`${pages.result.id} ${isLarge}`} base={pages} isLarge={isLarge} />}
      {!pages && problems.length === 0 && isRunning && (
        <EmptyState
          icon={<LoaderCircle className="spin" />}
          title={activity === 'starting' ? 'Starting the engine' : 'Running'}
        >
          <p>Everything runs in your browser.</p>
        </EmptyState>
      )}
      {!pages && problems.length === 0 && !isRunning && (
        <EmptyState icon={icon} title={title}>
          <p>{text}</p>
          {action && (
            <button className="button outlined" onClick={() => void run()}>
              {action}
            </button>
          )}
        </EmptyState>
      )}
    </div>
  );
}
