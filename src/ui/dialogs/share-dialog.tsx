import type { ReactNode } from 'react';
import { counted } from '../../protocol/counted.ts';
import { shareLink } from '../../state/share.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { CopyButton } from '../common/copy-button.tsx';
import { Modal } from '../common/modal.tsx';

export function ShareDialog(): ReactNode {
  const { workspace, files } = useWorkspace();
  const link = shareLink(workspace);
  return (
    <Modal title="Share">
      <p>
        The link holds the code and the query, and runs them for whoever opens it. Nothing is
        uploaded.
      </p>
      <div className="row">
        <input
          className="field"
          aria-label="Link"
          readOnly
          value={link}
          onFocus={(event) => event.target.select()}
        />
        <CopyButton className="primary" text={link} label="Copy link" />
      </div>
      <p className="muted">
        {counted(link.length, 'character')}.
        {files.length > 0 &&
          ` Imported tables are not in it: ${files.map(({ table }) => table).join(', ')}.`}
      </p>
    </Modal>
  );
}
