import { expect, linkTo, test, udf } from './support/playground.ts';

test('markup in any name, value, note or error stays text', async ({ app, page }) => {
  const MARKUP = `<img src=x class=injected>'"=1+1`;
  const text = `'${MARKUP.replace("'", "''")}'`;
  const name = `"${MARKUP.replace('"', '""')}"`;
  const udfs = udf(
    `evaluate(text: string, fail: boolean): string { console.log(text); if (fail) throw new Error(text); return text; }`,
  ).replace("name: 'f'", `name: 'f', value: ${JSON.stringify(MARKUP)}`);
  await app.open(
    linkTo({
      udfs,
      title: MARKUP,
      hints: [MARKUP],
      notes: `${MARKUP} ![a](x) [b](javascript:alert(1))`,
      sql: `SELECT f(${name}, false) AS ${name}, {${text}: 1} AS nested, 1 AS n FROM ${name}`,
      tables: [{ name: MARKUP, columns: [[MARKUP, 'VARCHAR']], rows: [[MARKUP]] }],
      checks: [{ name: MARKUP, sql: `SELECT f(${text}, true)`, expect: [[MARKUP]], hint: MARKUP }],
    }),
  );
  const expectText = async (place) => {
    await expect(place).toContainText(MARKUP);
    await expect(page.locator('.injected, img[src=x], a[href^=javascript]')).toHaveCount(0);
  };
  await expect(app.checks).toHaveText('0 of 1 checks pass');
  await app.button('Hint').click();
  for (const region of ['Notes', 'Tables', 'Functions', 'Checks'])
    await expectText(page.getByRole('region', { name: region, exact: true }));
  for (const pane of ['Schema', 'Trace', 'Plan', 'Console', 'Results']) {
    await app.tab(pane).click();
    await expectText(page.getByRole('tabpanel', { name: pane }));
  }
  await app.tab('Chart').click();
  await expectText(page.getByRole('img', { name: /chart of/ }));
  await app.pick(`${MARKUP}.csv`, `${MARKUP}\n1\n`);
  await expectText(page.getByRole('region', { name: 'Notices' }));
  await app.button('Share').click();
  await expect(page.getByLabel('Embed code')).toHaveValue(/title="[^"]*'&quot;=1\+1"/);
});

test('a function cannot spoil the next run, and fifty runs give one result', async ({
  app,
  page,
}) => {
  const udfs = udf(`evaluate(what: string): int {
    if (what === 'break') Array.prototype.map = () => [];
    if (what === 'reject') Promise.reject(new Error('stray'));
    return (globalThis.runs = (globalThis.runs ?? 0) + 1);
  }`);
  await app.open(linkTo({ udfs, sql: "SELECT f('break')" }));
  await expect(app.alert).toContainText('It replaced Array.prototype.map');
  await app.query("SELECT f('reject'), 'first'");
  await app.expectRows([['1', 'first']]);
  await app.tab('Console').click();
  await expect(page.getByRole('log')).toContainText('A promise was rejected: Error: stray');
  await app.tab('Results').click();
  await app.query("SELECT f(''), 'second'");
  await app.expectRows([['1', 'second']]);

  await app.write('query.sql', 'CREATE TABLE t AS FROM range(100000); SELECT count(*) FROM t');
  for (let press = 0; press < 50; press++) await page.keyboard.press('ControlOrMeta+Enter');
  await expect(app.status).toHaveText(/^1 row/);
  await app.expectRows([['100000']]);
});

test('a browser that lacks something is told what', async ({ app, page }) => {
  await page.addInitScript(() => window === top && delete window.DecompressionStream);
  await app.open();
  await expect(app.alert).toContainText('needs compression streams, which this browser lacks');
});
