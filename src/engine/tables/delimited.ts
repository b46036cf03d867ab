import { quoteString } from '../../sql/quote.ts';
import { settleTypes } from './column-types.ts';
import { KEEP_REJECTS, type ReadSummary, type Reading } from './reading.ts';

const SEPARATORS = new Map([
  [',', 'commas'],
  ['\t', 'tabs'],
  [';', 'semicolons'],
  ['|', 'bars'],
]);

/** Reads CSV and its relatives. DuckDB finds the dialect and the header, and every cell comes as text. */
export async function readDelimited(reading: Reading): Promise<ReadSummary> {
  const { connection, path, table, head } = reading;
  // No line is a comment: a `#` may start a real value.
  const [[delimiter, width] = []] = await connection.rows(
    `SELECT Delimiter, len(Columns) FROM sniff_csv(${path}, comment = '', ignore_errors = true)`,
  );
  const skip =
    width === '1'
      ? 0
      : Math.max(
          0,
          head.findIndex((line) => hasSeveralCells(line, delimiter!)),
        );
  const source = `read_csv(${path}, delim = ${quoteString(delimiter!)}, skip = ${skip}, comment = '', all_varchar = true, ${KEEP_REJECTS})`;

  // Spreadsheets save an empty row as a row of separators.
  await connection.execute(
    `CREATE TABLE ${table} AS FROM ${source} WHERE trim(concat(*COLUMNS(*))) <> ''`,
  );
  const titles = head
    .slice(0, skip)
    .map((line) => line.replaceAll(delimiter!, ' ').trim())
    .filter(Boolean);
  return {
    format:
      width === '1'
        ? 'One column of text'
        : `Values separated by ${SEPARATORS.get(delimiter!) ?? `"${delimiter}"`}`,
    notes: [
      ...titles.map((title) => `Left out a line above the header: ${title}`),
      ...(await settleTypes(reading, delimiter!)),
    ],
  };
}

/** A title has one cell, even where a spreadsheet has padded it with separators. */
function hasSeveralCells(line: string, delimiter: string): boolean {
  const [, ...rest] = line.replaceAll(/"[^"]*"/g, 'text').split(delimiter);
  return !line.startsWith('#')
    ? rest.some((cell) => cell.trim() !== '')
    : rest.length > 0 && !line.startsWith('# ');
}
