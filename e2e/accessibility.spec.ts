import { expectAccessible } from './support/accessibility.ts';
import { SIXTEEN_ROWS } from './support/pagecounts.ts';
import { expect, test } from './support/playground.ts';

test('axe finds nothing serious in any pane', async ({ app, page }) => {
  await app.open();
  await app.expectRows(SIXTEEN_ROWS);
  await expect(app.editor('query.sql')).toBeVisible();
  await expectAccessible(page);
  const panes = {
    Schema: page.getByRole('img', { name: /^Histogram/ }).first(),
    Chart: page.getByRole('img', { name: /chart of/ }),
    Plan: page.getByRole('group', { name: 'Plan' }),
  };
  for (const [pane, content] of Object.entries(panes)) {
    await app.tab(pane).click();
    await expect(content).toBeVisible();
    await expectAccessible(page);
  }
  await app.query('SELECT nothing');
  await expect(app.alert).toBeVisible();
  await expectAccessible(page);
  await app.button('Share').click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await expectAccessible(page);
});

test('on a phone the panes are tabs, and nothing is wider than the screen', async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await app.open('#example=my-lower');
  await expect(app.status).toHaveText(/^2 rows/);
  await app.tab('Query').click();
  await app.query('SELECT 7');
  await app.expectRows([['7']]);
  await expectAccessible(page);
  for (const name of ['Share', 'Run', 'Export'])
    await expect(app.button(name)).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.querySelector('header').scrollWidth)).toBe(360);
});
