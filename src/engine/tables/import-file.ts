import type { ImportReport, TableFile } from '../../protocol/messages.ts';
import { quoteName, quoteString } from '../../sql/quote.ts';
import { IMPORT_DIRECTORY } from '../database.ts';
import { SqlError, type Connection } from '../duckdb/connection.ts';
import type { DuckDB } from '../duckdb/instance.ts';
import { readDelimited } from './delimited.ts';
import { columnsOf } from './describe.ts';
import { readContent, refuseFile, tidyLineEnds } from './file-content.ts';
import type { Reading } from './reading.ts';
import { dumpFormatOf, readDump, type DumpFormat } from './wikimedia.ts';

const HEAD_BYTES = 64 * 1024;
const LISTED_REJECTS = 100;

let serial = 0;

/** Makes a table of a file. If that fails, a table that had the name is still there. */
export async function importFile(
  duck: DuckDB,
  connection: Connection,
  file: TableFile,
): Promise<ImportReport> {
  const content = await readContent(file);
  const head = new TextDecoder().decode(content.subarray(0, HEAD_BYTES)).split(/\r\n?|\n/);
  if (content.length > HEAD_BYTES && head.length > 1) head.pop();
  if (head.every((line) => line.trim() === '')) refuseFile(file, 'It is empty.');

  const path = `${IMPORT_DIRECTORY}${serial++}.txt`;
  const reading: Reading = {
    connection,
    head,
    path: quoteString(path),
    table: quoteName(file.table),
  };
  const dump = dumpFormatOf(head);
  duck.bindings.registerFileBuffer(path, tidyLineEnds(content, dump !== undefined));
  await connection.execute('BEGIN');
  try {
    const report = await read(reading, file, dump);
    await connection.execute(
      'DROP TABLE IF EXISTS reject_errors; DROP TABLE IF EXISTS reject_scans; COMMIT',
    );
    return report;
  } catch (error) {
    await connection.execute('ROLLBACK');
    if (error instanceof SqlError && /Invalid unicode/.test(error.message)) refuseEncoding(file);
    if (error instanceof SqlError && !error.endsRun)
      refuseFile(file, error.message.replaceAll(path, file.fileName).split('\n\n')[0]!);
    throw error;
  } finally {
    duck.bindings.dropFile(path);
  }
}

async function read(
  reading: Reading,
  file: TableFile,
  dump: DumpFormat | undefined,
): Promise<ImportReport> {
  const { connection, table } = reading;
  await connection.execute(`DROP TABLE IF EXISTS ${table}`);
  const summary = await (dump ? readDump(reading, dump) : readDelimited(reading));

  const [[rowCount, rejectedCount, firstBadText] = []] = await connection.rows(`
    SELECT (SELECT count(*) FROM ${table}), count(DISTINCT line), min(line) FILTER (error_type::VARCHAR LIKE 'INVALID %')
    FROM reject_errors WHERE trim(csv_line, ' \t\r\n') <> ''`);
  // Real dumps have a few broken titles. In any other file, they mean that all of it is in another encoding.
  if (firstBadText && !dump) refuseEncoding(file);

  const rejected =
    rejectedCount === '0'
      ? []
      : await connection.rows(`
    SELECT line, left(trim(any_value(csv_line), '\r\n'), 200), first(error_message ORDER BY column_idx)
    FROM reject_errors WHERE trim(csv_line, ' \t\r\n') <> '' GROUP BY line ORDER BY line LIMIT ${LISTED_REJECTS}`);
  return {
    ...summary,
    table: {
      name: file.table,
      columns: await columnsOf(connection, `FROM ${table}`),
      rowCount: Number(rowCount),
    },
    rejectedCount: Number(rejectedCount),
    rejected: rejected.map(([line, text, reason]) => ({
      line: Number(line),
      text: text ?? '',
      reason: reason ?? '',
    })),
  };
}

function refuseEncoding(file: TableFile): never {
  refuseFile(
    file,
    'Its encoding is not UTF-8, so accented letters would come out wrong.',
    'Save it as "CSV UTF-8".',
  );
}
