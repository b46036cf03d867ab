import { expect, linkTo, test } from './support/playground.ts';

const LOWERED = [
  ['cmo', '13'],
  ['vp', '7'],
];

test('an example has a short link and an embed, and Back leads from an edit to the example', async ({
  app,
  page,
}) => {
  await app.open('#example=my-lower');
  await app.expectRows(LOWERED);
  await app.button('Share').click();
  await expect(page.getByText('Copied.')).toBeVisible();
  expect(await app.clipboard()).toBe(`${app.site}#example=my-lower`);
  const snippet = await page.getByLabel('Embed code').inputValue();
  await page.keyboard.press('Escape');

  await app.query('SELECT 7');
  await app.expectRows([['7']]);
  await page.goBack();
  await app.expectRows(LOWERED);
  await page.goForward();
  await app.expectRows([['7']]);

  await page.goto(`${app.site}icon-192.png`);
  await page.evaluate((html) => (document.body.innerHTML = html), snippet);
  const embedded = page.frameLocator('iframe');
  await expect(embedded.getByRole('gridcell')).toHaveText(LOWERED.flat());
  await expect(embedded.getByRole('button', { name: 'Drafts' })).toHaveCount(0);
});

test('a link carries the small tables that its query uses, and a file carries all', async ({
  app,
  page,
}) => {
  const rows = [['9007199254740993', '["a, b","NULL",null]', '', '1000']];
  await app.open(linkTo({ sql: 'SELECT 1', notes: 'Some *notes*' }));
  await app.pick(
    'pets.json',
    '[{"id": 9007199254740993, "tags": ["a, b", "NULL", null], "name": ""}]',
  );
  await app.pick('big.csv', `n\n${'1\n'.repeat(2000)}`);
  await app.pick('private.csv', 'secret\nhunter2\n');
  await expect(page.getByRole('button', { name: /^Remove / })).toHaveCount(3);
  await app.query('SELECT *, 1000 FROM pets -- not big');
  await app.expectRows(rows);

  await app.button('Share').click();
  await expect(page.getByRole('status', { name: 'About the link' })).toHaveText(
    /Copied.*rows of pets\.Too big for a link: big\..*Left out: private/,
  );
  const link = await app.clipboard();
  const file = await app.downloaded(() => app.button('Download').click());

  await page.goto(link);
  await expect(page.getByRole('region', { name: 'Tables' })).not.toContainText('private');
  await app.expectRows(rows);
  await expect(page.getByRole('emphasis')).toHaveText('notes');

  await app.pick(file.name, file.buffer);
  await expect(page).toHaveURL(/#draft=/);
  await app.query('SELECT secret, count(*) FROM private, big GROUP BY ALL');
  await app.expectRows([['hunter2', '2000']]);

  await app.pick(file.name, file.buffer.subarray(0, -40));
  await expect(app.alert).toContainText('cut short');
});

test('a link that cannot be opened says why', async ({ app }) => {
  const links = {
    'cut short': linkTo({ sql: 'SELECT 1' }).slice(0, -9),
    damaged: '#w=____',
    'newer version': linkTo({ version: 2 }),
    'limit of 4 MB': linkTo({ sql: ' '.repeat(2 ** 22) }),
    'no example named': '#example=nothing',
  };
  for (const [words, link] of Object.entries(links)) {
    await app.open(link);
    await expect(app.alert).toContainText(words);
  }
});
