import { quoteName, quoteString } from '../../sql/quote.ts';
import { settleColumn, type SettledColumn } from './column-types.ts';
import { columnsOf } from './describe.ts';
import { KEEP_REJECTS, type ReadSummary, type TextReading } from './reading.ts';

const SEPARATORS = new Map([
  [',', 'commas'],
  ['\t', 'tabs'],
  [';', 'semicolons'],
  ['|', 'bars'],
]);

/** How many lines of title may stand above the header. */
const MAX_TITLE_LINES = 20;
/** What DuckDB calls a column that has no name. */
const UNNAMED = /^column\d+$/;

/** Reads CSV and its relatives. DuckDB finds the dialect and the header, and every cell comes as text. */
export async function readDelimited(reading: TextReading): Promise<ReadSummary> {
  const { connection, path, table, head, options } = reading;
  const { delimiter, width } = await sniff(reading);
  const skip =
    options.dialect?.skip ??
    Math.max(
      0,
      head.findIndex((line) => couldBeHeader(line, delimiter, width)),
    );

  // A column that the user has given a type stays text until that is applied.
  const isRetyped = (name: string): boolean =>
    options.columns?.some(({ detected, type }) => detected === name && type) ?? false;

  async function readText(headerOption: string): Promise<SettledColumn[]> {
    // No line is a comment: a `#` may start a real value. A row of only separators is an empty row.
    await connection.execute(`
      DROP TABLE IF EXISTS reject_errors; DROP TABLE IF EXISTS reject_scans;
      CREATE OR REPLACE TABLE ${table} AS
      FROM read_csv(${path}, delim = ${quoteString(delimiter)}, skip = ${skip}, comment = '', all_varchar = true, ${KEEP_REJECTS}${headerOption})
      WHERE trim(concat(*COLUMNS(*))) <> ''`);
    const settled: SettledColumn[] = [];
    for (const { name } of await columnsOf(connection, `FROM ${table}`))
      settled.push(
        isRetyped(name)
          ? { name, value: quoteName(name), isEmpty: false }
          : await settleColumn(reading, name, delimiter),
      );
    // One column's 0,25 tells what another's 1.200 means.
    const [point, otherPoint] = new Set(settled.flatMap((column) => column.point ?? []));
    for (const [index, { name, isDoubtful }] of settled.entries()) {
      if (isDoubtful && point && !otherPoint)
        settled[index] = await settleColumn(reading, name, delimiter, point);
    }
    return settled;
  }

  const header = options.dialect?.header;
  let columns = await readText(header === undefined ? '' : `, header = ${header}`);
  // DuckDB takes a first row such as `1,204.50` for a header, as it does not know that spelling.
  const typed = columns.filter(({ nameIsValue }) => nameIsValue !== undefined);
  if (header === undefined && typed.length > 0 && typed.every(({ nameIsValue }) => nameIsValue))
    columns = await readText(', header = false');
  // A separator at the end of each line makes a last column with no name and no values.
  while (columns.length > 1 && columns.at(-1)!.isEmpty && UNNAMED.test(columns.at(-1)!.name))
    columns.pop();
  await connection.execute(
    `CREATE OR REPLACE TABLE ${table} AS SELECT ${columns.map(({ name, value }) => `${value} AS ${quoteName(name)}`).join()} FROM ${table}`,
  );

  const titles = head
    .slice(0, skip)
    .map((line) => line.replaceAll(delimiter, ' ').trim())
    .filter(Boolean);
  const separated =
    width === 1
      ? 'One column'
      : `Values separated by ${SEPARATORS.get(delimiter) ?? `"${delimiter}"`}`;
  const hasHeader = !columns.every(({ name }) => UNNAMED.test(name));
  return {
    format: hasHeader ? separated : `${separated}, with no header`,
    dialect: { delimiter, skip, header: hasHeader },
    notes: [
      ...titles.map((title) => `Left out a line above the header: ${title}`),
      ...columns.flatMap(({ note }) => note ?? []),
      ...(await layoutNotes(reading, columns)),
    ],
  };
}

/** A spreadsheet's second header row and its row of totals cannot be told from data, so they are named. */
async function layoutNotes(
  { connection, table }: TextReading,
  columns: readonly SettledColumn[],
): Promise<string[]> {
  const unnamed = columns.slice(1).filter(({ name }) => UNNAMED.test(name)).length;
  const mayHaveTwoHeaders =
    unnamed > 0 &&
    !UNNAMED.test(columns[0]!.name) &&
    columns.every(({ nameIsValue }) => nameIsValue === undefined);
  const [[last] = []] = await connection.rows(
    `SELECT last(${quoteName(columns[0]!.name)}) FROM ${table}`,
  );
  return [
    ...(mayHaveTwoHeaders
      ? [
          'Some columns have no name. If the header has two rows, skip the first under Edit columns.',
        ]
      : []),
    ...(/^(grand )?(totals?|sum):?$/i.test(last ?? '')
      ? [
          `The last row, "${last}", looks like a total. It is in the table, so a sum would count it too.`,
        ]
      : []),
  ];
}

/**
 * The sniffer steps over a title only in a file without bad lines, and allowing for those makes it
 * trust the first line. So such a file is sniffed from further down.
 */
async function sniff({
  connection,
  path,
  head,
  options: { dialect },
}: TextReading): Promise<{ delimiter: string; width: number }> {
  const further = Math.min(
    MAX_TITLE_LINES,
    Math.floor(head.findLastIndex((line) => line.trim() !== '') / 2),
  );
  const given = dialect?.delimiter ? `, delim = ${quoteString(dialect.delimiter)}` : '';
  let best = { delimiter: dialect?.delimiter ?? ',', width: 0 };
  for (const options of [
    '',
    ', ignore_errors = true',
    `, ignore_errors = true, skip = ${further}`,
  ]) {
    const [[delimiter, width] = []] = await connection.rows(
      `SELECT Delimiter, len(Columns) FROM sniff_csv(${path}, comment = ''${given}${options})`,
    );
    const fits = head.filter((line) => cellsOf(line, delimiter!).length === Number(width)).length;
    if (Number(width) > best.width && (fits > 1 || best.width === 0))
      best = { delimiter: delimiter!, width: Number(width) };
    if (best.width > 1 && options === '') break;
  }
  return best;
}

function cellsOf(line: string, delimiter: string): string[] {
  return line.replaceAll(/"[^"]*"?/g, (quoted) => (quoted === '""' ? '' : 'text')).split(delimiter);
}

/** A title has fewer cells than the table, or one cell and then the separators that a spreadsheet pads it with. */
function couldBeHeader(line: string, delimiter: string, width: number): boolean {
  const cells = cellsOf(line, delimiter);
  const hasOpenQuote = line.split('"').length % 2 === 0;
  return (
    hasOpenQuote ||
    (cells.length >= width && cells.slice(width > 1 ? 1 : 0).some((cell) => cell.trim() !== ''))
  );
}
