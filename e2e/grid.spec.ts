import { expect, linkTo, test, udf } from './support/playground.ts';

test('the grid reaches the last of 5 million rows with few of them in the page', async ({
  app,
}) => {
  await app.open(linkTo({ sql: 'FROM range(6000000)' }));
  await expect(app.status).toContainText('First 5,000,000 rows, the limit; there are more');
  await app.grid.evaluate((grid) => grid.scrollTo({ top: grid.scrollHeight }));
  await expect(app.grid.getByRole('gridcell', { name: '4999999' })).toBeInViewport();
  expect((await app.rows()).length).toBeLessThan(50);
});

const COUNTING = udf(`calls = 0;
  evaluate(n: bigint): int { console.log('call'); return ++this.calls; }`);

test('the keyboard sorts, resizes, selects and copies, and no function runs again', async ({
  app,
  page,
}) => {
  await app.open(
    linkTo({
      udfs: COUNTING,
      sql: "SELECT f(n) AS call, ['=1+1', '', 'NULL', NULL][n + 1] AS text FROM range(4) t(n)",
    }),
  );
  await app.expectRows([
    ['1', '=1+1'],
    ['2', ''],
    ['3', 'NULL'],
    ['4', 'NULL'],
  ]);
  const looks = await app.grid
    .locator('[role=gridcell][aria-colindex="2"]')
    .evaluateAll((cells) => cells.map((cell) => cell.dataset.special ?? 'text'));
  expect(looks).toEqual(['text', 'empty', 'text', 'null']);

  const header = app.grid.getByRole('columnheader').first();
  const { width } = await header.boundingBox();
  await app.grid.focus();
  for (const key of ['ArrowUp', '+', 'Enter', 'Enter']) await page.keyboard.press(key);
  await expect(header).toHaveAttribute('aria-sort', 'descending');
  await app.expectRows([
    ['4', 'NULL'],
    ['3', 'NULL'],
    ['2', ''],
    ['1', '=1+1'],
  ]);
  expect((await header.boundingBox()).width).toBeGreaterThan(width);

  for (const key of ['ControlOrMeta+End', 'Shift+ArrowLeft', 'ControlOrMeta+c'])
    await page.keyboard.press(key);
  await expect.poll(() => app.clipboard()).toBe("1\t'=1+1");

  await page.getByLabel('Filter rows').fill('> 2');
  await page.getByLabel('Column to filter').selectOption({ label: 'call' });
  await expect(app.status).toHaveText(/^2 of 4 rows/);
  const { name, buffer } = await app.downloaded(() => app.choose('Export', 'JSON Lines'));
  expect([name, String(buffer)]).toEqual([
    'test.jsonl',
    '{"call":4,"text":null}\n{"call":3,"text":"NULL"}\n',
  ]);
  await expect(app.tab('Console')).toHaveText('Console4');
});

test('500 columns scroll, a nested value opens as a tree, and Parquet goes out and in', async ({
  app,
  page,
}) => {
  const columns = Array.from({ length: 499 }, (_, index) => `${index} AS c${index}`);
  await app.open(linkTo({ sql: `SELECT ${columns}, [{'toy': MAP {'yarn': 1.50}}] AS pets` }));
  await expect(app.status).toHaveText(/^1 row/);
  expect((await app.rows())[0].length).toBeLessThan(40);
  await app.grid.focus();
  await page.keyboard.press('End');
  await expect(app.grid.getByRole('gridcell').last()).toHaveText('[{"toy":{"yarn":1.50}}]');
  await page.keyboard.press('Enter');
  await expect(
    page.getByRole('dialog', { name: 'pets, row 1' }).getByRole('listitem').last(),
  ).toHaveText(/yarn.*1\.50/);
  await page.keyboard.press('Escape');

  const { name, buffer } = await app.downloaded(() => app.choose('Export', 'Parquet'));
  await app.pick(name, buffer);
  await expect(page.getByText('is now the table test')).toBeVisible();
  await app.query('SELECT c498, pets FROM test');
  await app.expectRows([['498', '[{"toy":{"yarn":1.50}}]']]);
});
