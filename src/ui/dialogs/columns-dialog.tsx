import { useState, type ReactNode } from 'react';
import { counted } from '../../protocol/counted.ts';
import { COLUMN_CHOICES, type ImportOptions } from '../../protocol/imports.ts';
import { closeDialog } from '../../state/dialogs.ts';
import { reimport, useImporting } from '../../state/imports.ts';
import type { ImportedFile } from '../../workspace/format.ts';
import { Checkbox } from '../common/checkbox.tsx';
import { ErrorText } from '../common/error-text.tsx';
import { Modal } from '../common/modal.tsx';
import { Select } from '../common/select.tsx';

type Correction = NonNullable<ImportOptions['columns']>[number];

const SEPARATORS = [
  [',', 'Comma'],
  [';', 'Semicolon'],
  ['\t', 'Tab'],
  ['|', 'Bar'],
  [' ', 'Space'],
] as const;

export function ColumnsDialog({ imported }: { imported: ImportedFile }): ReactNode {
  const [file, setFile] = useState(imported);
  const [edits, setEdits] = useState(file.options?.columns ?? []);
  const [fault, setFault] = useState<string>();
  const isBusy = useImporting() !== null;
  const { table, format, detected, dialect, preview, notes, rejectedCount } = file.report;

  async function apply(options: ImportOptions): Promise<boolean> {
    const loaded = await reimport(file, { ...file.options, ...options });
    if ('file' in loaded) setFile(loaded.file);
    setFault('problem' in loaded ? loaded.problem.message : undefined);
    return 'file' in loaded;
  }
  const changeDialect = (change: ImportOptions['dialect']): void =>
    void apply({ dialect: { ...file.options?.dialect, ...change } });
  const correctionOf = (name: string): Correction =>
    edits.find((edit) => edit.detected === name) ?? { detected: name, name };
  const correct = (name: string, change: Partial<Correction>): void =>
    setEdits([
      ...edits.filter((edit) => edit.detected !== name),
      { ...correctionOf(name), ...change },
    ]);

  return (
    <Modal title={`Columns of ${table.name}`} size="wide">
      <p className="muted">
        {format}, {counted(table.rowCount ?? 0, 'row')}.{' '}
        {rejectedCount > 0 && `${counted(rejectedCount, 'line')} could not be read.`}{' '}
        {notes.join(' ')}
      </p>
      {dialect && (
        <div className="row wrap">
          <Select<string>
            label="Separator"
            value={dialect.delimiter}
            options={SEPARATORS}
            onChange={(delimiter) => changeDialect({ delimiter })}
          />
          <Select
            label="Lines to skip"
            value={dialect.skip}
            options={Array.from(
              { length: Math.max(21, dialect.skip + 1) },
              (_, lines) => [lines, String(lines)] as const,
            )}
            onChange={(skip) => changeDialect({ skip })}
          />
          <Checkbox
            label="The first row has the names"
            checked={dialect.header}
            onChange={(header) => changeDialect({ header })}
          />
        </div>
      )}
      <div className="scroll">
        <table className="data-table column-editor">
          <thead>
            <tr>
              <th>Name</th>
              <th>Type</th>
              <th>First values</th>
            </tr>
          </thead>
          <tbody>
            {detected.map((name, index) => {
              const wasRetyped = file.options?.columns?.some(
                (edit) => edit.detected === name && edit.type,
              );
              return (
                <tr key={name}>
                  <td>
                    <input
                      className="field"
                      aria-label={`Name of ${name}`}
                      value={correctionOf(name).name}
                      onChange={(event) => correct(name, { name: event.target.value })}
                    />
                  </td>
                  <td>
                    <Select
                      label={`Type of ${name}`}
                      hideLabel
                      value={correctionOf(name).type}
                      onChange={(type) => correct(name, { type })}
                      options={[
                        [
                          undefined,
                          wasRetyped ? 'As detected' : `${table.columns[index]?.type} (detected)`,
                        ],
                        ...COLUMN_CHOICES.map((choice) => [choice, choice] as const),
                      ]}
                    />
                  </td>
                  <td className="truncate">
                    <code>{preview.map((row) => row[index] ?? 'NULL').join(' · ')}</code>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <ErrorText text={fault} />
      <div className="row end">
        <button
          className="button primary"
          disabled={isBusy}
          onClick={() => void apply({ columns: edits }).then((isDone) => isDone && closeDialog())}
        >
          Apply
        </button>
      </div>
    </Modal>
  );
}
