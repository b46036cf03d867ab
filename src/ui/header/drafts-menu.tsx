import { ChevronDown, Files } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { navigate } from '../../state/navigation.ts';
import { listDrafts, type StoredDraft } from '../../workspace/drafts.ts';
import { Menu, MenuItem } from '../common/menu.tsx';

export function DraftsMenu(): ReactNode {
  return (
    <Menu
      trigger={
        <button className="button">
          <Files />
          <span className="label">Drafts</span>
          <ChevronDown className="wide-only" />
        </button>
      }
    >
      <DraftItems />
    </Menu>
  );
}

function DraftItems(): ReactNode {
  const [drafts, setDrafts] = useState<readonly StoredDraft[]>([]);
  useEffect(() => void listDrafts().then(setDrafts, () => {}), []);
  if (drafts.length === 0) return <MenuItem disabled>Edit anything, and it is saved here</MenuItem>;
  return drafts.map(({ id, workspace, savedAt }) => (
    <MenuItem key={id} onSelect={() => navigate({ kind: 'draft', value: id })}>
      <span className="truncate">{workspace.title}</span>
      <span className="spacer" />
      <span className="muted">
        {new Date(savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
      </span>
    </MenuItem>
  ));
}
