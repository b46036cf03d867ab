import { quoteString } from '../../sql/quote.ts';
import { IMPORT_DIRECTORY } from '../database.ts';
import { SqlError } from '../duckdb/connection.ts';
import { readDelimited } from './delimited.ts';
import {
  LISTED_REJECTS,
  refuseEncoding,
  refuseFile,
  type ReadSummary,
  type Reading,
  type Rejects,
  type TextReading,
} from './reading.ts';
import { dumpFormatOf, readDump } from './wikimedia.ts';

const HEAD_BYTES = 64 * 1024;

let serial = 0;

/** Reads a Wikimedia dump or a file of separated values, with DuckDB's CSV reader. */
export async function readTextFile(
  reading: Reading,
  content: Blob,
): Promise<ReadSummary & Rejects> {
  const { duck, connection, file, options } = reading;
  const bytes = new Uint8Array(await content.arrayBuffer());
  const head = new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES)).split(/\r\n?|\n/);
  if (bytes.length > HEAD_BYTES && head.length > 1) head.pop();
  if (head.every((line) => line.trim() === '')) refuseFile(file, 'It is empty.');

  const dump = options.dialect ? undefined : dumpFormatOf(head);
  const path = `${IMPORT_DIRECTORY}${serial++}.txt`;
  const text: TextReading = { ...reading, head, path: quoteString(path) };
  duck.bindings.registerFileBuffer(path, tidyLineEnds(bytes, dump !== undefined));
  try {
    const summary = await (dump ? readDump(text, dump) : readDelimited(text));
    const rejects = await readRejects(text, dump !== undefined);
    await connection.execute('DROP TABLE reject_errors; DROP TABLE reject_scans');
    return { ...summary, ...rejects };
  } catch (error) {
    if (!(error instanceof SqlError) || error.endsRun) throw error;
    if (error.message.includes('Invalid unicode')) refuseEncoding(file);
    return refuseFile(file, error.message.replaceAll(path, file.fileName).split('\n\n')[0]!);
  } finally {
    duck.bindings.dropFile(path);
  }
}

async function readRejects({ connection, file }: TextReading, isDump: boolean): Promise<Rejects> {
  // Even over no rows, the next query takes 20 ms the first time, and the first result waits for it.
  if ((await connection.rows('FROM reject_errors LIMIT 1')).length === 0)
    return { rejectedCount: 0, rejected: [] };
  const rejects = "reject_errors WHERE trim(csv_line, ' \t\r\n') <> ''";
  const [[count, isMisencoded] = []] = await connection.rows(
    `SELECT count(DISTINCT line), bool_or(error_type::VARCHAR LIKE 'INVALID %') FROM ${rejects}`,
  );
  if (count === '0') return { rejectedCount: 0, rejected: [] };
  // Real dumps have a few broken titles. In any other file, they mean that all of it is in another encoding.
  if (isMisencoded === 'true' && !isDump) refuseEncoding(file);
  const listed = await connection.rows(`
    SELECT line, left(trim(any_value(csv_line), '\r\n'), 200), first(error_message ORDER BY column_idx)
    FROM ${rejects} GROUP BY line ORDER BY line ASC LIMIT ${LISTED_REJECTS}`);
  return {
    rejectedCount: Number(count),
    rejected: listed.map(([line, text, reason]) => ({
      line: Number(line),
      text: text ?? '',
      reason: reason ?? '',
    })),
  };
}

const [LF, CR, SPACE] = [10, 13, 32];

/**
 * Ends every line with LF, in place. Given a mix of line endings, DuckDB fails or reads no rows.
 * Where a space is the separator, spaces at the end of a line go too.
 */
function tidyLineEnds(bytes: Uint8Array, dropSpaces: boolean): Uint8Array {
  if (!dropSpaces && !bytes.includes(CR)) return bytes;
  let length = 0;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index]!;
    if (byte === CR && bytes[index + 1] === LF) continue;
    const endsLine = byte === CR || byte === LF;
    while (endsLine && dropSpaces && bytes[length - 1] === SPACE) length--;
    bytes[length++] = endsLine ? LF : byte;
  }
  return bytes.subarray(0, length);
}
