import { expect, linkTo, test } from './support/playground.ts';

test('the grid reaches the last of 5 million rows with few of them in the page', async ({
  app,
}) => {
  await app.open(linkTo({ sql: 'FROM range(6000000)' }));
  await expect(app.status).toContainText('First 5,000,000 rows, the limit; there are more');
  await app.grid.evaluate((grid) => grid.scrollTo({ top: grid.scrollHeight }));
  await expect(app.grid.getByRole('gridcell', { name: '4999999' })).toBeInViewport();
  expect((await app.rows()).length).toBeLessThan(50);
});
