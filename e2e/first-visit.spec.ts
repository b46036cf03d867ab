import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { SIXTEEN_ROWS } from './support/pagecounts.ts';
import { expect, test } from './support/playground.ts';

const example = (name) => readFileSync(`src/content/examples/pagecounts/${name}`, 'utf8');

test('a first visit shows the unpacked page views, and an edit changes them', async ({
  app,
  page,
}) => {
  await app.open();
  await app.expectRows(SIXTEEN_ROWS);
  await expect(app.status).toHaveText(/^16 rows · /);
  await expect(app.grid.getByRole('columnheader').nth(3)).toHaveText(/daily_total\s*bigint/);
  await expect(page.getByRole('region', { name: 'Tables' })).toContainText(
    /pagecounts\s*generated/,
  );
  await expect(page.getByRole('region', { name: 'Functions', exact: true })).toContainText(
    '(input: string) → string',
  );

  await app.write('functions.ts', example('functions.ts').replace('- 65', '- 64'));
  await page.keyboard.press('ControlOrMeta+Enter');
  await app.expectRows(SIXTEEN_ROWS.map((row) => row.with(4, String(Number(row[4]) + 1))));
});

test('the same function runs on a dropped dump', async ({ app, page }) => {
  const head = readFileSync('public/sample-data/pagecounts.txt', 'utf8')
    .split('\n')
    .slice(0, 13)
    .join('\n');
  await app.open();
  await app.expectRows(SIXTEEN_ROWS);
  await app.drop('pagecounts-2012-12-01.txt', head.replace('M3R2', 'M4R1'));
  await expect(page.getByText('is now the table pagecounts_2012_12_01')).toBeVisible();
  await app.query(
    example('query.sql').replace('(SELECT * FROM pagecounts LIMIT 10)', 'pagecounts_2012_12_01'),
  );
  await app.expectRows([
    SIXTEEN_ROWS[0].with(5, '4'),
    SIXTEEN_ROWS[1].with(5, '1'),
    ...SIXTEEN_ROWS.slice(2),
  ]);
});

test('picked files become tables, and a bad one says why', async ({ app, page }) => {
  await app.open();
  await app.expectRows(SIXTEEN_ROWS);
  await app.pick('My Sales.csv', 'item;price\n<b>Tea</b>;1,5\nbroken;1;2\nJam;2\n');
  await expect(page.getByText('1 line could not be read. They are listed')).toBeVisible();
  await app.pick('pagecounts-20160607-170000.gz', gzipSync('sv "Q"_#1 3 37032\n'));
  await expect(page.getByText('Wikimedia hourly pagecounts, 1 row.')).toBeVisible();
  await app.query('SELECT item, price, page FROM my_sales, pagecounts_20160607_170000');
  await app.expectRows([
    ['<b>Tea</b>', '1.5', '"Q"_#1'],
    ['Jam', '2.0', '"Q"_#1'],
  ]);

  await app.pick('empty.csv', '');
  await expect(app.alert).toContainText('It is empty.');
});
