import { readFileSync } from 'node:fs';
import { expect, linkTo, test } from './support/playground.ts';

const draft = (page, title) =>
  page.getByRole('list', { name: 'Drafts' }).getByRole('listitem', { name: title, exact: true });
const act = (page, title, name) =>
  draft(page, title).getByRole('button', { name, exact: true }).click();

test('a draft keeps its files through a reload, and can be renamed, copied and had back', async ({
  app,
  page,
}) => {
  await app.open(linkTo({ sql: 'SELECT 1' }));
  await app.pick('pets.csv', 'name\nRex\n');
  await expect(page.getByText('is now the table pets')).toBeVisible();
  await app.query('FROM pets');
  await app.expectRows([['Rex']]);
  await page.reload();
  await app.expectRows([['Rex']]);

  await app.button('Drafts').click();
  await act(page, 'Test', 'Duplicate');
  await act(page, 'Test (copy)', 'Rename');
  await page.getByLabel('New title').fill('Pets');
  await page.keyboard.press('Enter');
  await act(page, 'Pets', 'Delete');
  await expect(draft(page, 'Pets')).toHaveCount(0);
  await act(page, 'Test', 'Delete');
  await expect(app.title).toHaveValue('Unpack hourly page views');
  await page
    .getByRole('listitem')
    .filter({ hasText: 'Deleted Pets' })
    .getByRole('button', { name: 'Undo' })
    .click();
  await expect(draft(page, 'Pets')).toBeVisible();

  const tab = await app.newTab();
  await tab.open();
  await expect(tab.title).toHaveValue('Pets');
  await tab.expectRows([['Rex']]);
});

test('two tabs that edit one draft both keep their work', async ({ app, page }) => {
  await app.open(linkTo({ sql: 'SELECT 1' }));
  await app.title.fill('Shared');
  await expect(page.getByText('Draft saved')).toBeVisible();
  const tab = await app.newTab();
  await tab.open();
  await expect(tab.title).toHaveValue('Shared');
  await tab.title.fill('Second');
  await tab.button('Drafts').click();
  await expect(draft(tab.page, 'Second')).toBeVisible();

  await app.title.fill('First');
  await expect(page.getByText('Another tab has changed this draft')).toBeVisible();
  await app.button('Drafts').click();
  await expect(page.getByRole('list', { name: 'Drafts' }).locator('strong')).toHaveText([
    'First',
    'Second',
  ]);
});

test('when storage is full it says so, keeps working, and loses nothing', async ({ app, page }) => {
  const devtools = await page.context().newCDPSession(page);
  const { origin } = new URL(app.site);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 100_000 });
  await app.open(linkTo({ sql: 'SELECT count(*) FROM big' }));
  await app.pick('big.csv', `n\n${'12345\n'.repeat(200_000)}`);
  await expect(page.getByText("This browser's storage is full")).toBeVisible();

  await app.choose('Examples', 'Lower-case titles');
  await expect(app.status).toHaveText(/^2 rows/);
  await page.goBack();
  await app.expectRows([['200000']]);
  await expect(page.getByText('Not saved', { exact: true })).toBeVisible();

  await devtools.send('Storage.overrideQuotaForOrigin', { origin });
  await app.title.fill('Room again');
  await expect(page.getByText('Draft saved')).toBeVisible();
});

// These fixtures stand for what people have kept. Never change one: add those of a new version.
test('the link, the files and the stored draft of version 1 open whole', async ({ app, page }) => {
  const fixture = (name) => readFileSync(`e2e/fixtures/version-1/${name}`);
  async function expectWhole(title, pet) {
    await expect(app.title).toHaveValue(title);
    await expect(page.getByRole('img', { name: /^Scatter chart of n by name/ })).toBeVisible();
    await expect(page.getByRole('emphasis')).toHaveText('notes');
    await app.tab('Results').click();
    await app.expectRows([[pet, '4']]);
  }

  await app.open('icon-192.png');
  await page.evaluate(
    async ({ name, version, stores }) => {
      const opening = indexedDB.open(name, version);
      opening.onupgradeneeded = () => {
        for (const { name: store, options, indexes, records } of stores) {
          const created = opening.result.createObjectStore(store, options);
          for (const index of indexes) created.createIndex(index, index);
          for (const { key, value, blob } of records)
            created.put(blob ? new Blob([blob]) : value, key);
        }
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    JSON.parse(fixture('storage.json')),
  );
  await app.open();
  await expectWhole('With a file', 'TOM');

  await app.open(String(fixture('link.txt')).trim());
  await expectWhole('With a table', 'REX');
  await app.pick('a.udf.zip', fixture('with-a-file.udf.zip'));
  await expectWhole('With a file', 'TOM');
  await app.pick('course.json', fixture('one-lesson.udf-course.json'));
  await expectWhole('In a course', 'REX');
  await expect(app.checks).toHaveText('All checks pass');
  await app.pick('renamed.json', fixture('with-a-table.udf.json'));
  await expectWhole('With a table', 'REX');
});
