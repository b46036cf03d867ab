import type { ImportOptions, ImportReport, Progress } from '../../protocol/imports.ts';
import type { TableFile } from '../../protocol/messages.ts';
import { ProblemError } from '../../protocol/problem.ts';
import type { Connection } from '../duckdb/connection.ts';
import type { DuckDB } from '../duckdb/instance.ts';

/** A file on its way to becoming a table. */
export interface Reading {
  readonly duck: DuckDB;
  readonly connection: Connection;
  readonly file: TableFile;
  readonly options: ImportOptions;
  /** The name of the table to create, as SQL. */
  readonly table: string;
  readonly progress: (progress: Progress) => void;
}

/** The same, once DuckDB can read it as text. */
export interface TextReading extends Reading {
  /** As SQL. */
  readonly path: string;
  /** The first complete lines of the file. */
  readonly head: readonly string[];
}

export type ReadSummary = Pick<ImportReport, 'format' | 'notes' | 'dialect'>;
export type Rejects = Pick<ImportReport, 'rejected' | 'rejectedCount'>;

export const LISTED_REJECTS = 100;

/** Options for `read_csv` that keep the lines which it cannot read, in `reject_errors`. */
export const KEEP_REJECTS = 'store_rejects = true';

export function refuseFile({ fileName }: TableFile, message: string, hint?: string): never {
  throw new ProblemError({ title: `${fileName} cannot be imported`, message, hint, spans: [] });
}

export function refuseEncoding(file: TableFile): never {
  refuseFile(
    file,
    'Its encoding is not UTF-8, so accented letters would come out wrong.',
    'Save it as UTF-8. In Excel that is "CSV UTF-8".',
  );
}

/** The first bytes, each as one character, for telling formats apart. */
export async function beginningOf(content: Blob): Promise<string> {
  return String.fromCharCode(...new Uint8Array(await content.slice(0, 256).arrayBuffer()));
}
