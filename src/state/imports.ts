import { nanoid } from 'nanoid';
import { freeName, tableNameFor } from '../data/table-name.ts';
import { counted } from '../protocol/counted.ts';
import { ImportOutcomeSchema, type ImportReport, type TableFile } from '../protocol/messages.ts';
import type { Problem } from '../protocol/problem.ts';
import { failureOf } from './engine-failure.ts';
import { notify } from './notices.ts';
import { engine, useRun } from './run-store.ts';
import { stop } from './run.ts';
import { useWorkspace } from './workspace.ts';

export async function importFiles(files: readonly File[]): Promise<void> {
  const { opened } = useWorkspace.getState();
  if (useRun.getState().activity === 'running') await stop();
  for (const file of files) {
    if (useWorkspace.getState().opened === opened && !(await importFile(file))) break;
  }
}

/** Gives false if the import was stopped. */
async function importFile(picked: File): Promise<boolean> {
  const { opened } = useWorkspace.getState();
  const file: TableFile = {
    table: tableFor(picked.name),
    fileName: picked.name,
    version: nanoid(),
    content: picked,
  };
  const refuse = ({ title, message, hint }: Problem): void =>
    notify({
      topic: `import:${file.fileName}`,
      tone: 'error',
      title,
      lines: hint ? [message, hint] : [message],
    });
  if (useRun.getState().activity === 'idle') useRun.setState({ activity: 'importing' });
  try {
    const outcome = await engine.work(ImportOutcomeSchema, (remote) => remote.importFile(file));
    if ('problem' in outcome) {
      if (outcome.spent) engine.restart();
      refuse(outcome.problem);
      return true;
    }
    // A picked file stops being readable when it changes on disk, and a restart must load it again.
    const content = await new Response(picked.stream()).blob();
    if (useWorkspace.getState().opened !== opened) return false;
    useWorkspace.setState(({ files }) => ({
      files: [
        ...files.filter(({ table }) => table !== file.table),
        { ...file, content, report: outcome },
      ],
    }));
    announce(file, outcome);
    return true;
  } catch (error) {
    refuse(
      failureOf(error) ?? {
        title: 'Stopped',
        message: `${file.fileName} was not imported.`,
        spans: [],
      },
    );
    return false;
  } finally {
    if (useRun.getState().activity === 'importing') useRun.setState({ activity: 'idle' });
  }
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

function announce(
  { fileName }: TableFile,
  { table, format, notes, rejected, rejectedCount }: ImportReport,
): void {
  const unread = rejected.slice(0, 3).map(({ line, reason }) => `Line ${line}: ${reason}`);
  const summary =
    rejectedCount > 0
      ? [
          `${counted(rejectedCount, 'line')} could not be read. They are listed under the table in the sidebar.`,
          ...unread,
        ]
      : [];
  notify({
    topic: `import:${fileName}`,
    tone: notes.length + rejectedCount > 0 ? 'warning' : 'success',
    title: `${fileName} is now the table ${table.name}`,
    lines: [`${format}, ${counted(table.rowCount ?? 0, 'row')}.`, ...summary, ...notes],
  });
}
