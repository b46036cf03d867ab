import { KEEP_REJECTS, type ReadSummary, type Reading, type TextReading } from './reading.ts';

export interface DumpFormat {
  readonly name: string;
  readonly line: RegExp;
  readonly columns: Record<string, 'VARCHAR' | 'BIGINT'>;
  /** Written by Spark, which wraps a title in quotes when it has a quote in it. */
  readonly sparkQuotes?: boolean;
}

const TITLE = { project: 'VARCHAR', page: 'VARCHAR' } as const;

/** The first that fits most lines is the one. A project is such as `en`, `aa.b` or `zh-min-nan.m.d`. */
const FORMATS: readonly DumpFormat[] = [
  {
    name: 'Wikimedia pageview_complete',
    line: /^[\w.-]+ [^ ]* (\d+|null) (desktop|mobile-web|mobile-app) \d+ \S+$/,
    columns: {
      ...TITLE,
      page_id: 'VARCHAR',
      access: 'VARCHAR',
      total: 'BIGINT',
      counts: 'VARCHAR',
    },
    sparkQuotes: true,
  },
  {
    name: 'Wikimedia daily pagecounts',
    line: /^[\w.-]+ [^ ]* \d+ ([A-X](\d+|\?))+$/i,
    columns: { ...TITLE, daily_total: 'BIGINT', hourly_counts: 'VARCHAR' },
  },
  {
    name: 'Wikimedia monthly pagecounts',
    line: /^[\w.-]+ [^ ]* \d+ ([A-_](\*\?|([A-X](\d+|\?))+)(,|$))+$/,
    columns: { ...TITLE, monthly_total: 'BIGINT', counts: 'VARCHAR' },
  },
  {
    name: 'Wikimedia hourly pageviews',
    line: /^[\w.-]+ [^ ]* \d+ 0$/,
    columns: { ...TITLE, views: 'BIGINT', bytes: 'BIGINT' },
    sparkQuotes: true,
  },
  {
    name: 'Wikimedia hourly pagecounts',
    line: /^[\w.-]+ [^ ]* \d+ \d+$/,
    columns: { ...TITLE, views: 'BIGINT', bytes: 'BIGINT' },
  },
];

function isComment(line: string): boolean {
  return line.startsWith('#') || line.trim() === '';
}

export function dumpFormatOf(head: readonly string[]): DumpFormat | undefined {
  const lines = head.filter((line) => !isComment(line)).map((line) => line.trimEnd());
  // Dumps have no row of column names, and a project is never a number.
  const fits = ({ line: pattern }: DumpFormat): number =>
    lines.filter((line) => pattern.test(line) && !/^[\d.-]+ /.test(line)).length;
  const best = Math.max(...FORMATS.map(fits));
  const hasColumnNames = /^[a-z_]+( [a-z_]+){3}$/i.test(lines[0] ?? '');
  return best > lines.length / 2 && !hasColumnNames
    ? FORMATS.find((format) => fits(format) === best)
    : undefined;
}

export async function readDump(
  { connection, path, table, head }: TextReading,
  { name, columns, sparkQuotes }: DumpFormat,
): Promise<ReadSummary> {
  // Titles hold quotes and `#` as they are, so quoting is off and the comments are counted instead.
  const skip = head.findIndex((line) => !isComment(line));
  const page = sparkQuotes
    ? String.raw`if(regexp_matches(page, '^".*\\".*"$'), regexp_replace(page[2:-2], '\\(.)', '\1', 'g'), page)`
    : 'page';
  const pageId = 'page_id' in columns ? ', TRY_CAST(page_id AS BIGINT) AS page_id' : '';
  await connection.execute(`
    CREATE TABLE ${table} AS SELECT * REPLACE (${page} AS page${pageId})
    FROM read_csv(${path}, auto_detect = false, header = false, delim = ' ', quote = '', escape = '', skip = ${skip},
      columns = {${Object.entries(columns)
        .map(([column, type]) => `${column}: '${type}'`)
        .join()}},
      force_not_null = ['page'], ${KEEP_REJECTS})`);
  return { format: name, notes: [] };
}

/** Makes a large table of generated page views out of a small one, by numbering copies of its titles. */
export async function multiplyRows({ connection, table }: Reading, copies: number): Promise<void> {
  await connection.execute(`CREATE TEMP TABLE udf_original AS FROM ${table}`);
  for (let copy = 1; copy < copies; copy++) {
    await connection.execute(
      `INSERT INTO ${table} SELECT * REPLACE (page || '_(${copy})' AS page) FROM udf_original`,
    );
  }
  await connection.execute('DROP TABLE udf_original');
}
