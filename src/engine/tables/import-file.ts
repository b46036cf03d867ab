import type { ImportReport } from '../../protocol/imports.ts';
import { SqlError } from '../duckdb/connection.ts';
import { shorten } from '../show-value.ts';
import { ValueError } from '../value-error.ts';
import { applyCorrections } from './corrections.ts';
import { columnsOf } from './describe.ts';
import { readJson } from './json.ts';
import {
  beginningOf,
  refuseFile,
  type ReadSummary,
  type Reading,
  type Rejects,
} from './reading.ts';
import { readTextFile } from './text-file.ts';
import { unpack } from './unpack.ts';
import { multiplyRows } from './wikimedia.ts';

const PREVIEW_ROWS = 3;

type Read = (reading: Reading, content: Blob) => Promise<ReadSummary & Rejects>;

function refusal(message: string, hint: string): Read {
  return ({ file }) => refuseFile(file, message, hint);
}

/** By how a file begins. Anything else is read as text. */
const READERS: readonly (readonly [RegExp, Read])[] = [
  [/^PAR1\x15/, async (...args) => (await import('./parquet.ts')).readParquet(...args)],
  [/^(\xEF\xBB\xBF)?\s*(\{\s*["}]|\[\s*([{["\]\d-]|true|false|null))/, readJson],
  [
    /^\s*((```|\/\/|\/\*|#)[^\n]*\s+)+(\{\s*"|\[\s*\{)/,
    refusal('It is JSON with a comment or a Markdown fence around it.', 'Take those lines out.'),
  ],
  [
    /^PK\x03\x04/,
    refusal(
      'It is a zip archive or an Excel workbook.',
      'Unpack it, or save the sheet as "CSV UTF-8".',
    ),
  ],
  [
    /^(\xFF\xFE|\xFE\xFF|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/,
    refusal('Its encoding is UTF-16.', 'Save it as UTF-8. In Excel that is "CSV UTF-8".'),
  ],
  [
    /\0/,
    refusal(
      'It is not a text file.',
      'CSV, TSV, JSON, Parquet and Wikimedia dumps can be imported, plain or as .gz or .bz2.',
    ),
  ],
];

/** Makes a table of a file. If that fails, a table that had the name is still there. */
export async function importFile(
  reading: Reading,
): Promise<{ report: ImportReport; unpacked?: Blob }> {
  const { connection, file, table, options, progress } = reading;
  const content = await unpack(reading);
  const start = await beginningOf(content);
  const [, read = readTextFile] = READERS.find(([pattern]) => pattern.test(start)) ?? [];

  progress({ stage: 'Reading' });
  await connection.execute(`BEGIN; DROP TABLE IF EXISTS ${table}`);
  try {
    const summary = await read(reading, content);
    const detected = await columnsOf(connection, `FROM ${table}`);
    if (options.columns) await applyCorrections(reading, detected);
    if (options.copies) await multiplyRows(reading, options.copies);
    const [[rowCount] = []] = await connection.rows(`SELECT count(*) FROM ${table}`);
    const preview = await connection.rows(`FROM ${table} LIMIT ${PREVIEW_ROWS}`);
    const columns = options.columns ? await columnsOf(connection, `FROM ${table}`) : detected;
    await connection.execute('COMMIT');
    const report = {
      ...summary,
      table: { name: file.table, columns, rowCount: Number(rowCount) },
      detected: detected.map(({ name }) => name),
      preview: preview.map((row) => row.map((cell) => cell && shorten(cell, 80))),
    };
    return { report, unpacked: content === file.content ? undefined : content };
  } catch (error) {
    await connection.rollBack();
    if (error instanceof ValueError || (error instanceof SqlError && !error.endsRun))
      refuseFile(file, error.message);
    throw error;
  }
}
