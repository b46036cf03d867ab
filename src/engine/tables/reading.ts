import type { Connection } from '../duckdb/connection.ts';

/** A file that DuckDB can read, on its way to becoming a table. */
export interface Reading {
  readonly connection: Connection;
  /** As SQL: the file's path, and the name of the table to create. */
  readonly path: string;
  readonly table: string;
  /** The first complete lines of the file. */
  readonly head: readonly string[];
}

export interface ReadSummary {
  readonly format: string;
  readonly notes: string[];
}

/** Options for `read_csv` that keep the lines which it cannot read, in `reject_errors`. */
export const KEEP_REJECTS = 'store_rejects = true';
