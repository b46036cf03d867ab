import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generateOccupations } from '../../scripts/samples/occupations.ts';
import { generatePagecounts } from '../../scripts/samples/pagecounts.ts';
import { VEGA_FILES, vegaPath } from '../../scripts/vite/vega-samples.ts';
import { startTestEngine, textFile } from '../engine/testing/engine.ts';
import { SAMPLES } from './samples.ts';
import { freeName, tableNameFor } from './table-name.ts';

const { engine, row } = await startTestEngine();
const read = (fileName) =>
  readFileSync(
    VEGA_FILES.includes(fileName) ? vegaPath(fileName) : `public/sample-data/${fileName}`,
    'utf8',
  );

test.each(SAMPLES)('$table.name is as the catalogue says', async ({ table, fileName, options }) => {
  const { report } = await engine.importFile({
    ...textFile(fileName, read(fileName), table.name),
    options,
  });
  expect(report).toMatchObject({ table, rejectedCount: 0 });
});

test('the generated files are what their generators make', () => {
  expect(read('pagecounts.txt') === generatePagecounts()).toBe(true);
  expect(read('sample_08.csv')).toBe(generateOccupations());
});

test('pagecounts is worth querying', async () => {
  const sql = `SELECT max(daily_total) > 1000 * median(daily_total), bool_or(page LIKE '%"%'), bool_or(page LIKE '%#%'),
    bool_or(contains(page, '%D0')), bool_or(page ~ '.*\\p{Han}.*'), bool_or(hourly_counts LIKE '%?%') FROM pagecounts`;
  expect(
    await row('', sql, { files: [textFile('pagecounts.txt', read('pagecounts.txt'))] }),
  ).toEqual(Array(6).fill('true'));
});

test.each([
  ['My Sales.csv', 'my_sales'],
  ['pagecounts-20160607-170000.gz', 'pagecounts_20160607_170000'],
  ['2012.12.tsv.gz', 't_2012_12'],
  ['Order.csv', 'order_data'],
  ['"; --.csv', 'data'],
  ['Städte.csv', 'städte'],
])('%s becomes the table %s', (fileName, table) => {
  expect(tableNameFor(fileName)).toBe(table);
});

test('a name that is taken gets a number', () => {
  expect(freeName('t', ['t', 't_2'])).toBe('t_3');
});
