import { nanoid } from 'nanoid';
import { create } from 'zustand';
import { freeName, tableNameFor } from '../data/table-name.ts';
import { counted } from '../protocol/counted.ts';
import { ImportOutcomeSchema, type ImportOptions } from '../protocol/imports.ts';
import type { TableFile } from '../protocol/messages.ts';
import type { Problem } from '../protocol/problem.ts';
import type { ImportedFile } from '../workspace/format.ts';
import { openDialog } from './dialogs.ts';
import { failureOf } from './engine-failure.ts';
import { notify, notifyOf } from './notices.ts';
import { engine, useRun } from './run-store.ts';
import { useWorkspace } from './workspace.ts';

/** The name of the file that is being imported. */
export const useImporting = create<string | null>(() => null);

type Loaded =
  { readonly file: ImportedFile } | { readonly problem: Problem; readonly tooLarge?: boolean };

const STOPPED: Problem = { title: 'Stopped', message: 'Nothing was imported.', spans: [] };

export async function importFiles(files: readonly File[], options?: ImportOptions): Promise<void> {
  for (const picked of files) {
    const loaded = await load({
      table: tableFor(picked.name),
      fileName: picked.name,
      version: nanoid(),
      content: picked,
      options,
    });
    if ('file' in loaded) announce(loaded.file);
    else if (loaded.tooLarge) openDialog({ kind: 'part', picked });
    else notifyOf(`import:${picked.name}`, loaded.problem);
    if ('problem' in loaded && loaded.problem.title === STOPPED.title) return;
  }
}

/** Reads an imported file again with other options. If that fails, its table stays as it was. */
export function reimport(
  { table, fileName, content }: ImportedFile,
  options: ImportOptions,
): Promise<Loaded> {
  return load({ table, fileName, content, options, version: nanoid() });
}

export function removeFile(file: ImportedFile): void {
  const { opened } = useWorkspace.getState();
  useWorkspace.setState(({ files }) => ({ files: files.filter((other) => other !== file) }));
  // A new engine does not have the table, and has its memory back.
  engine.restart();
  function undo(): void {
    if (useWorkspace.getState().opened === opened) addFile(file);
  }
  notify({
    topic: `import:${file.fileName}`,
    tone: 'success',
    title: `Removed ${file.table}`,
    stays: true,
    action: { label: 'Undo', perform: undo },
  });
}

async function load(file: TableFile): Promise<Loaded> {
  const { opened } = useWorkspace.getState();
  useImporting.setState(file.fileName, true);
  useRun.setState(({ activity }) => ({
    progress: undefined,
    activity: activity === 'idle' ? 'importing' : activity,
  }));
  try {
    const outcome = await engine.work(ImportOutcomeSchema, (remote) =>
      useWorkspace.getState().opened === opened
        ? remote.importFile(file)
        : Promise.resolve({ problem: STOPPED, spent: false, tooLarge: false }),
    );
    if ('problem' in outcome) {
      if (outcome.spent) engine.restart();
      return outcome;
    }
    // A picked file stops being readable when it changes on disk, and a restart must load it again.
    const content =
      outcome.unpacked ??
      (file.content instanceof File
        ? await new Response(file.content.stream()).blob()
        : file.content);
    if (useWorkspace.getState().opened !== opened) return { problem: STOPPED };
    const imported = {
      ...file,
      content,
      report: outcome.report,
      options: { ...file.options, part: undefined },
    };
    addFile(imported);
    return { file: imported };
  } catch (error) {
    return { problem: failureOf(error) ?? STOPPED };
  } finally {
    useImporting.setState(null, true);
    if (useRun.getState().activity === 'importing') useRun.setState({ activity: 'idle' });
  }
}

function addFile(file: ImportedFile): void {
  useWorkspace.setState(({ files }) => ({
    files: [...files.filter(({ table }) => table !== file.table), file],
  }));
}

/** The same file again takes the place of its old self. A sample is only hidden by it. */
function tableFor(fileName: string): string {
  const { files, workspace } = useWorkspace.getState();
  const taken = [
    ...files.map(({ table }) => table),
    ...(workspace.tables ?? []).map(({ name }) => name.toLowerCase()),
  ];
  return (
    files.find((file) => file.fileName === fileName)?.table ??
    freeName(tableNameFor(fileName), taken)
  );
}

function announce(file: ImportedFile): void {
  const { table, format, notes, rejected, rejectedCount } = file.report;
  const unread = rejected.slice(0, 3).map(({ line, reason }) => `Line ${line}: ${reason}`);
  const summary =
    rejectedCount > 0
      ? [
          `${counted(rejectedCount, 'line')} could not be read. They are listed under the table in the sidebar.`,
          ...unread,
        ]
      : [];
  notify({
    topic: `import:${file.fileName}`,
    tone: notes.length + rejectedCount > 0 ? 'warning' : 'success',
    title: `${file.fileName} is now the table ${table.name}`,
    lines: [`${format}, ${counted(table.rowCount ?? 0, 'row')}.`, ...summary, ...notes],
    action: { label: 'Check the columns', perform: () => openDialog({ kind: 'columns', file }) },
  });
}
