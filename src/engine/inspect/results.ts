import type { Result } from '../../protocol/messages.ts';
import type { Span } from '../../protocol/problem.ts';
import { Appender } from '../duckdb/appender.ts';
import { kindOf } from '../duckdb/cell-text.ts';
import type { Connection } from '../duckdb/connection.ts';
import { displayType } from '../duckdb/hive-type.ts';
import type { DuckDB } from '../duckdb/instance.ts';
import type { ResultSet } from '../duckdb/result-set.ts';
import { typeSql } from '../duckdb/type-sql.ts';
import { withoutInternalNames } from '../sql/sql-problem.ts';
import { ValueError } from '../value-error.ts';

export interface HeldResult {
  readonly info: Result;
  readonly rows: ResultSet;
  /** The id of its sorted or filtered form, if it has one. */
  view?: number;
  /** Its copy as a table, once something has needed to query it. */
  copy?: { readonly table: string; readonly connection: Connection };
}

/** The results of the last run. */
export class Results {
  private readonly held = new Map<number, HeldResult>();
  private nextId = 0;

  constructor(private readonly duck: DuckDB) {}

  keep(rows: ResultSet, statement: Span, elapsedMs: number): Result {
    const columns = rows.columns.map(({ name, type }) => ({
      name: withoutInternalNames(name),
      type: displayType(type),
      kind: kindOf(type),
    }));
    const info = {
      id: this.nextId++,
      columns,
      elapsedMs,
      statement,
      rowCount: rows.rowCount,
      truncated: rows.truncated,
    };
    this.held.set(info.id, { info, rows });
    return info;
  }

  /** Keeps a result's sorted or filtered form, in place of the one before. */
  keepView(base: HeldResult, rows: ResultSet): Result {
    this.held.get(base.view ?? -1)?.rows.destroy();
    this.held.delete(base.view ?? -1);
    const { id, rowCount } = this.keep(rows, base.info.statement, base.info.elapsedMs);
    const info = { ...base.info, id, rowCount };
    this.held.set(id, { info, rows });
    base.view = id;
    return info;
  }

  find(id: number): HeldResult | undefined {
    return this.held.get(id);
  }

  get(id: number): HeldResult {
    const result = this.held.get(id);
    if (!result) throw new ValueError('That result is gone. Run the query again.');
    return result;
  }

  /**
   * A table with the result's rows, in order, and columns `c0`, `c1` and so on. Querying that, and
   * not the script, is what keeps functions from running again.
   */
  async tableOf(result: HeldResult, connection: Connection): Promise<string> {
    if (result.copy) return result.copy.table;
    const table = `udf_result_${result.info.id}`;
    const columns = result.rows.columns.map(({ type }, index) => `c${index} ${typeSql(type)}`);
    await connection.execute(`CREATE OR REPLACE TEMP TABLE ${table} (${columns.join()})`);
    await Appender.fill(this.duck, connection, table, async (appender) => {
      for (const chunk of result.rows.handles) await appender.addChunk(chunk);
    });
    result.copy = { table, connection };
    return table;
  }

  async clear(): Promise<void> {
    const held = [...this.held.values()];
    this.held.clear();
    for (const { rows, copy } of held) {
      rows.destroy();
      await copy?.connection.execute(`DROP TABLE ${copy.table}`);
    }
  }
}
