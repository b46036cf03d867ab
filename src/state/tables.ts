import { SAMPLES } from '../data/samples.ts';
import type { ImportReport, Table } from '../protocol/messages.ts';
import { useRun } from './run-store.ts';
import { useWorkspace, type WorkspaceState } from './workspace.ts';

export interface ListedTable extends Table {
  /** Where it comes from, in a word. */
  readonly label: string;
  readonly about: string;
  readonly report?: ImportReport;
}

/** Every table that SQL can name. Of two with one name, this has the one that SQL would find. */
export function listTables(
  scriptTables: readonly Table[],
  files: WorkspaceState['files'],
  inline: WorkspaceState['workspace']['tables'] = [],
): ListedTable[] {
  const all: ListedTable[] = [
    ...scriptTables.map((table) => ({ ...table, label: 'script', about: 'Made by the last run.' })),
    ...files.map(({ report, fileName }) => ({
      ...report.table,
      report,
      label: 'imported',
      about: `${report.format}, from ${fileName}.`,
    })),
    ...inline.map(({ name, columns, rows }) => ({
      name,
      columns: columns.map(([column, type]) => ({ name: column, type: type.toLowerCase() })),
      rowCount: rows.length,
      label: 'shared',
      about: 'It came with this workspace.',
    })),
    ...SAMPLES.map(({ table, generated, about }) => ({
      ...table,
      about,
      label: generated ? 'generated' : 'sample',
    })),
  ];
  return all.filter(
    (table, index) =>
      all.findIndex(({ name }) => name.toLowerCase() === table.name.toLowerCase()) === index,
  );
}

export function useTables(): ListedTable[] {
  return listTables(
    useRun((state) => state.scriptTables),
    useWorkspace((state) => state.files),
    useWorkspace((state) => state.workspace.tables),
  );
}
