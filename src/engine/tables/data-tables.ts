import type { InlineTable, TableFile } from '../../protocol/messages.ts';
import { quoteName } from '../../sql/quote.ts';
import type { Connection } from '../duckdb/connection.ts';
import { importFile } from './import-file.ts';
import { createInlineTable } from './inline-table.ts';
import type { Reading } from './reading.ts';

/** The sample, imported and inline tables. Each is loaded on first use, and again only if it changed. */
export class DataTables {
  /** The version of each loaded table, by its name in lower case. */
  private readonly versions = new Map<string, string>();
  private readonly changed = new Set<string>();

  constructor(
    private readonly surroundings: Pick<Reading, 'duck' | 'progress'>,
    private readonly connection: Connection,
  ) {}

  async provide(files: readonly TableFile[], inlineTables: readonly InlineTable[]): Promise<void> {
    for (const table of inlineTables) {
      const [key, version] = [table.name.toLowerCase(), JSON.stringify(table)];
      if (this.versions.get(key) === version) continue;
      await createInlineTable(this.connection, table);
      this.versions.set(key, version);
    }
    for (const file of files) {
      if (this.versions.get(file.table) !== file.version) await this.load(file);
    }
  }

  async load(file: TableFile): ReturnType<typeof importFile> {
    const { duck, progress } = this.surroundings;
    const imported = await importFile({
      duck,
      progress,
      file,
      connection: this.connection,
      options: file.options ?? {},
      table: quoteName(file.table),
    });
    this.versions.set(file.table, file.version);
    return imported;
  }

  markChanged(names: readonly string[]): void {
    for (const name of names) if (this.versions.has(name)) this.changed.add(name);
  }

  async dropChanged(): Promise<void> {
    for (const name of this.changed) {
      await this.connection.execute(`DROP TABLE IF EXISTS ${quoteName(name)}`);
      this.versions.delete(name);
      this.changed.delete(name);
    }
  }
}
