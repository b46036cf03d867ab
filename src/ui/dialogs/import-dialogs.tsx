import { useState, type ReactNode } from 'react';
import type { ImportOptions } from '../../protocol/imports.ts';
import { closeDialog } from '../../state/dialogs.ts';
import { importFiles } from '../../state/imports.ts';
import { Modal } from '../common/modal.tsx';

function importAndClose(file: File, options?: ImportOptions): void {
  closeDialog();
  void importFiles([file], options);
}

export function PasteDialog(): ReactNode {
  const [text, setText] = useState('');
  const [name, setName] = useState('pasted');
  return (
    <Modal title="Paste data">
      <form className="stack" action={() => importAndClose(new File([text], `${name}.txt`))}>
        <textarea
          className="field"
          aria-label="Data"
          rows={10}
          wrap="off"
          spellCheck={false}
          required
          placeholder="Cells from a spreadsheet, CSV, JSON or lines of a Wikimedia dump"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <div className="row">
          <label className="labelled spacer">
            <span>Table name</span>
            <input
              className="field"
              required
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
          </label>
          <button className="button primary">Make a table</button>
        </div>
      </form>
    </Modal>
  );
}

export function PartDialog({ picked }: { picked: File }): ReactNode {
  const [lines, setLines] = useState('1000000');
  const [project, setProject] = useState('');
  return (
    <Modal title={`${picked.name} is too large to import whole`}>
      <form
        className="stack"
        action={() =>
          importAndClose(picked, {
            part: { lines: Number(lines), project: project.trim() || undefined },
          })
        }
      >
        <p>
          It is over the limit of 1 GB, counted without compression. You can import a part of it.
        </p>
        <label className="labelled">
          <span>The first</span>
          <input
            className="field"
            aria-label="Number of lines"
            type="number"
            min={1}
            max={1e8}
            required
            value={lines}
            onChange={(event) => setLines(event.target.value)}
          />
          <span>lines</span>
        </label>
        <label className="labelled">
          <span>Of one Wikimedia project only</span>
          <input
            className="field"
            placeholder="such as de.z"
            value={project}
            onChange={(event) => setProject(event.target.value)}
          />
        </label>
        <div className="row end">
          <button className="button primary">Import this part</button>
        </div>
      </form>
    </Modal>
  );
}
