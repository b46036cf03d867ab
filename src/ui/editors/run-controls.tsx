import { Play, Square, TextSelect } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRun } from '../../state/run-store.ts';
import { run, runSelection, stop } from '../../state/run.ts';
import { useView } from '../../state/view.ts';
import { MODIFIER } from '../shell/shortcuts.ts';

export function RunControls({ compact = false }: { compact?: boolean }): ReactNode {
  const isBusy = useRun((state) => state.activity !== 'idle');
  const hasSelection = useView((state) => state.selection !== undefined);
  const icon = compact ? ' icon' : '';
  return (
    <>
      {hasSelection && !isBusy && (
        <button
          className={`button outlined${icon}`}
          aria-label="Run selection"
          title={`Run the selected SQL, and keep what earlier runs made (${MODIFIER}+Shift+Enter)`}
          onClick={() => void runSelection()}
        >
          <TextSelect />
          {!compact && 'Run selection'}
        </button>
      )}
      {isBusy && (
        <button className={`button outlined${icon}`} aria-label="Stop" onClick={() => void stop()}>
          <Square />
          {!compact && 'Stop'}
        </button>
      )}
      <button
        className="button primary"
        aria-keyshortcuts="Control+Enter Meta+Enter"
        title="Run the whole script from a clean slate"
        onClick={() => void run()}
      >
        <Play fill="currentColor" />
        Run{!compact && <kbd aria-hidden>{MODIFIER} ↵</kbd>}
      </button>
    </>
  );
}
