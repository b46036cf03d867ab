import { Copy, Download, FilePlus, Files, FolderOpen, Pencil, Trash2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { counted } from '../../protocol/counted.ts';
import { unsavedDrafts, useSaveState } from '../../state/autosave.ts';
import { closeDialog } from '../../state/dialogs.ts';
import {
  downloadDraft,
  duplicateDraft,
  newDraft,
  removeDraft,
  renameDraft,
  restoreDraft,
  useDraftChanges,
} from '../../state/draft-actions.ts';
import { navigate } from '../../state/navigation.ts';
import { allDrafts } from '../../state/stored-drafts.ts';
import { openFile } from '../../state/workspace-files.ts';
import type { StoredDraft } from '../../workspace/storage.ts';
import { EmptyState } from '../common/empty-state.tsx';
import { FileButton } from '../common/file-button.tsx';
import { IconButton } from '../common/icon-button.tsx';
import { Modal } from '../common/modal.tsx';
import { When } from '../common/when.tsx';

export function DraftsDialog(): ReactNode {
  const changes = useDraftChanges();
  const [drafts, setDrafts] = useState<readonly StoredDraft[]>();
  useEffect(() => void allDrafts().then(setDrafts), [changes]);

  return (
    <Modal title="Drafts" size="wide">
      <div className="row">
        <button className="button outlined" onClick={() => void newDraft().then(closeDialog)}>
          <FilePlus /> New
        </button>
        <FileButton
          className="button outlined"
          inputLabel="Workspace file"
          accept=".json,.zip"
          onFiles={(files) => files.forEach((file) => void openFile(file, true))}
        >
          <FolderOpen /> Open a file
        </FileButton>
      </div>
      {drafts?.length === 0 && changes.deleted.length === 0 && (
        <EmptyState icon={<Files />} title="No drafts yet">
          <p>Edit anything, and it is saved here, in this browser.</p>
        </EmptyState>
      )}
      <ul className="plain-list entries drafts" aria-label="Drafts">
        {changes.deleted.map((draft) => (
          <li key={draft.id}>
            <span className="muted truncate spacer">Deleted {draft.workspace.title}</span>
            <button className="button outlined small" onClick={() => void restoreDraft(draft)}>
              Undo
            </button>
          </li>
        ))}
        {drafts?.map((draft) => (
          <DraftRow key={draft.id} draft={draft} />
        ))}
      </ul>
    </Modal>
  );
}

function DraftRow({ draft: { id, workspace, files, savedAt } }: { draft: StoredDraft }): ReactNode {
  const [isRenaming, setIsRenaming] = useState(false);
  const isOpen = useSaveState(({ draftId }) => draftId === id);
  const title = workspace.title || 'Untitled';

  function open(): void {
    closeDialog();
    if (!isOpen) navigate({ kind: 'draft', value: id });
  }

  function rename(newTitle: string): void {
    setIsRenaming(false);
    if (newTitle.trim() !== '' && newTitle !== title) void renameDraft(id, newTitle);
  }

  return (
    <li aria-label={title}>
      {isRenaming ? (
        <input
          className="field spacer"
          aria-label="New title"
          autoFocus
          defaultValue={title}
          onFocus={({ target }) => target.select()}
          onBlur={({ target }) => rename(target.value)}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
        />
      ) : (
        <button className="draft spacer" onClick={open}>
          <strong className="truncate">{title}</strong>
          {isOpen && <span className="badge">Open</span>}
          {unsavedDrafts.has(id) && <span className="badge warning">Not saved</span>}
          {files.length > 0 && <span className="badge">{counted(files.length, 'file')}</span>}
          <When time={savedAt} />
        </button>
      )}
      <IconButton label="Rename" onClick={() => setIsRenaming(true)}>
        <Pencil />
      </IconButton>
      <IconButton label="Duplicate" onClick={() => void duplicateDraft(id)}>
        <Copy />
      </IconButton>
      <IconButton label="Download" onClick={() => void downloadDraft(id)}>
        <Download />
      </IconButton>
      <IconButton label="Delete" onClick={() => void removeDraft(id)}>
        <Trash2 />
      </IconButton>
    </li>
  );
}
