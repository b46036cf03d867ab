import { once } from 'node:events';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';
import { findFirefox } from '../scripts/browser.ts';
import { expect, linkTo, test, udf } from './support/playground.ts';

// Playwright drives only its own build of Firefox, so Puppeteer drives the system's, over WebDriver BiDi.
test('Firefox runs the first example, a link, Stop, the sandbox and the single file', async ({
  site,
}) => {
  const executablePath = findFirefox();
  test.skip(!executablePath && !process.env.CI, 'There is no Firefox. Set FIREFOX_PATH.');
  let connections = 0;
  const server = createServer((_, response) => response.end()).on(
    'connection',
    () => connections++,
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    defaultViewport: { width: 1280, height: 720 },
  });
  try {
    const page = await browser.newPage();
    const expectText = (text) =>
      expect
        .poll(() => page.evaluate(() => document.querySelector('.output-pane')?.innerText))
        .toMatch(text);
    const go = (workspace) => page.evaluate((hash) => (location.hash = hash), linkTo(workspace));

    await page.goto(site);
    await expectText(/16 rows ·[^]*File:Broom_icon/);

    await go({ udfs: udf('evaluate(): int { while (true); }'), sql: 'SELECT f()' });
    await expectText(/Running…/);
    await page.click('button[aria-label=Stop]');
    await expectText(/Stopped/);

    const attempts = [
      `const request = new XMLHttpRequest(); request.open('GET', 'http://127.0.0.1:${server.address().port}/', false); request.send();`,
      `importScripts('http://127.0.0.1:${server.address().port}/a.js');`,
      "indexedDB.open('udf-playground');",
    ];
    const blocked = attempts.map((attempt) => `try { ${attempt} } catch { blocked++; }`).join('\n');
    const udfs = udf(
      `evaluate(day: date): string { let blocked = 0; ${blocked} return \`origin \${self.origin}, \${blocked} blocked, \${day.add({ days: 1 })}\`; }`,
    );
    await go({ udfs, sql: "SELECT f(DATE '2012-02-28')" });
    await expectText(/origin null, 3 blocked, 2012-02-29/);

    await go({ udfs: udf("evaluate(): int {\n  throw new Error('here');\n}"), sql: 'SELECT f()' });
    await expectText(/functions\.ts:5[^]*Error: here/);

    await page.goto(
      pathToFileURL('dist/udf-playground.html').href +
        linkTo({ udfs, sql: "SELECT f(DATE '2012-12-31')" }),
    );
    await expectText(/origin null, 3 blocked, 2013-01-01/);
    expect(connections).toBe(0);
  } finally {
    server.close();
    await browser.close();
  }
});
