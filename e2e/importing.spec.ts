import { gzipSync } from 'node:zlib';
import { expect, linkTo, test } from './support/playground.ts';

test.beforeEach(async ({ app }) => {
  await app.open(linkTo({ sql: 'SELECT 1' }));
  await app.expectRows([['1']]);
});

test('JSON keeps its 64-bit ids, and pasted columns can be corrected', async ({ app, page }) => {
  await app.pick('posts.jsonl', '{"id": 9007199254740993, "tags": ["a"]}\n{"id": 2}\n');
  await expect(page.getByText('is now the table posts')).toBeVisible();

  await app.button('Paste data').click();
  await page.getByRole('textbox', { name: 'Data' }).fill('post\twhen\n2\t01/02/2012\n');
  await app.button('Make a table').click();
  await app.button('Edit the columns of pasted').click();
  await page.getByLabel('Name of when').fill('day');
  await page.getByLabel('Type of when').selectOption({ label: 'date, day first' });
  await app.button('Apply').click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await app.query('SELECT id, tags, day FROM posts LEFT JOIN pasted ON id = post ORDER BY id');
  await app.expectRows([
    ['2', 'NULL', '2012-02-01'],
    ['9007199254740993', '["a"]', 'NULL'],
  ]);
});

test('an import can be cancelled, and a dump over the limit is loaded in part', async ({
  app,
  page,
}) => {
  const huge = gzipSync(Buffer.alloc(35 * 31_000_000, 'en Main_Page 1 2\nde Hauptseite 3 4\n'), {
    level: 1,
  });
  await app.pick('pagecounts-huge.gz', huge);
  await expect(page.getByRole('progressbar', { name: 'Import progress' })).toBeVisible();
  await app.button('Cancel').click();
  await expect(app.alert).toContainText('Stopped');
  await app.button('Dismiss').click();

  await app.pick('pagecounts-huge.gz', huge);
  await page.getByLabel('Number of lines').fill('7', { timeout: 90_000 });
  await page.getByLabel('Of one Wikimedia project only').fill('de');
  await app.button('Import this part').click();
  await expect(page.getByText('is now the table pagecounts_huge')).toBeVisible();
  await app.query('SELECT project, count(*) FROM pagecounts_huge GROUP BY ALL');
  await app.expectRows([['de', '7']]);
});
