import type { ReactNode } from 'react';
import { useDialog } from '../../state/dialogs.ts';
import { ColumnsDialog } from '../dialogs/columns-dialog.tsx';
import { HistoryDialog } from '../dialogs/history-dialog.tsx';
import { PartDialog, PasteDialog } from '../dialogs/import-dialogs.tsx';
import { ShareDialog } from '../dialogs/share-dialog.tsx';
import { ShortcutsDialog } from '../dialogs/shortcuts-dialog.tsx';
import { ValueDialog } from '../dialogs/value-dialog.tsx';
import '../dialogs/dialogs.css';

const PLAIN = {
  share: ShareDialog,
  history: HistoryDialog,
  shortcuts: ShortcutsDialog,
  paste: PasteDialog,
};

export function Dialogs(): ReactNode {
  const dialog = useDialog();
  if (!dialog) return null;
  if (dialog.kind === 'columns') return <ColumnsDialog imported={dialog.file} />;
  if (dialog.kind === 'part') return <PartDialog picked={dialog.picked} />;
  if (dialog.kind === 'value') return <ValueDialog {...dialog} />;
  const Plain = PLAIN[dialog.kind];
  return <Plain />;
}
