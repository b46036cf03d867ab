import type { Table, TableFile } from '../protocol/messages.ts';
import { download } from './download.ts';

export interface Sample {
  readonly table: Required<Table>;
  readonly fileName: string;
  /** Shown wherever the table is, when some or all of its rows are made up. */
  readonly generated: boolean;
  readonly about: string;
}

function table(name: string, rowCount: number, columns: Record<string, string>): Sample['table'] {
  return {
    name,
    rowCount,
    columns: Object.entries(columns).map(([column, type]) => ({ name: column, type })),
  };
}

/** Described here so that the sidebar needs no download. samples.test.ts holds this to the files. */
export const SAMPLES: readonly Sample[] = [
  {
    table: table('pagecounts', 50_000, {
      project: 'string',
      page: 'string',
      daily_total: 'bigint',
      hourly_counts: 'string',
    }),
    fileName: 'pagecounts.txt',
    generated: true,
    about:
      "A day of page views in Wikimedia's daily format. The first ten rows are real, from 1 December 2012 (Wikimedia, CC0). The rest are generated.",
  },
  {
    table: table('titles', 6, { title: 'string', freq: 'int' }),
    fileName: 'titles.csv',
    generated: true,
    about: 'Job titles in mixed case, with generated counts.',
  },
  {
    table: table('sample_08', 40, {
      code: 'string',
      description: 'string',
      total_emp: 'int',
      salary: 'int',
    }),
    fileName: 'sample_08.csv',
    generated: true,
    about:
      'Occupations, in the shape of the table that Hive tutorials use. The figures are generated.',
  },
];

export async function sampleFile({ table: { name }, fileName }: Sample): Promise<TableFile> {
  return {
    table: name,
    fileName,
    version: 'sample',
    content: await download(`sample-data/${fileName}`),
  };
}
