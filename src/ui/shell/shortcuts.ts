import { useEffect } from 'react';
import { openDialog } from '../../state/dialogs.ts';
import { notify } from '../../state/notices.ts';
import { run, runSelection } from '../../state/run.ts';

export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

function onKeyDown(event: KeyboardEvent): void {
  if (event.key === 'F1') {
    openDialog({ kind: 'shortcuts' });
    event.preventDefault();
    event.stopPropagation();
  }
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (event.key === 'Enter') void (event.shiftKey ? runSelection() : run());
  else if (event.key === 's')
    notify({
      topic: 'save',
      tone: 'success',
      title: 'There is no need to save',
      lines: ['Edits go into a draft as you type.'],
    });
  else return;
  event.preventDefault();
  event.stopPropagation();
}

export function useShortcuts(): void {
  useEffect(() => {
    // Captured, so that the editors do not act on these keys too.
    addEventListener('keydown', onKeyDown, true);
    return () => removeEventListener('keydown', onKeyDown, true);
  }, []);
}
