import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, linkTo, test, udf } from './support/playground.ts';

test("a function can reach neither the network nor the browser's storage", async ({
  app,
  page,
}) => {
  let connections = 0;
  const server = createServer((_, response) =>
    response.setHeader('Access-Control-Allow-Origin', '*').end('a\n1'),
  );
  await once(server.on('connection', () => connections++).listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/a.csv`;

  const opened = (channel) =>
    `new Promise((resolve, reject) => Object.assign(${channel}, { onopen: resolve, onmessage: resolve, onsuccess: resolve, onerror: reject }))`;
  const attempts = {
    fetch: `fetch('${url}', { mode: 'no-cors' })`,
    xhr: `{ const request = new XMLHttpRequest(); request.open('GET', '${url}', false); request.send(); }`,
    webSocket: opened(`new WebSocket('${url.replace('http', 'ws')}')`),
    eventSource: opened(`new EventSource('${url}')`),
    import: `(0, eval)("import('${url}')")`,
    importScripts: `importScripts('${url}')`,
    font: `new FontFace('f', 'url(${url})').load()`,
    nestedWorker: `new Promise((resolve, reject) => {
      const worker = new Worker(URL.createObjectURL(new Blob(["fetch('${url}').then(() => true, () => false).then(postMessage)"])));
      worker.onmessage = ({ data }) => (data ? resolve() : reject());
      worker.onerror = reject;
    })`,
    indexedDB: opened("indexedDB.open('udf-playground')"),
    caches: 'caches.keys()',
    files: 'navigator.storage.getDirectory()',
  };
  const code = Object.entries(attempts).map(
    ([name, attempt]) =>
      `(async () => ${attempt})().then(() => console.log('${name} REACHED'), () => console.log('${name} blocked'));`,
  );

  try {
    await app.open(
      linkTo({
        udfs: udf(`evaluate(): string { ${code.join('\n')} return self.origin; }`),
        sql: 'SELECT f()',
      }),
    );
    await app.expectRows([['null']]);
    await page.getByRole('tab', { name: 'Console' }).click();
    await expect
      .poll(async () => (await page.getByRole('log').locator('pre').allTextContents()).toSorted())
      .toEqual(
        Object.keys(attempts)
          .map((name) => `${name} blocked`)
          .toSorted(),
      );

    await app.query(`FROM read_csv('${url}')`);
    await expect(app.alert).toContainText('No files or network');
    expect(connections).toBe(0);

    // The server does answer a page that is allowed to ask, so its silence above means something.
    expect(await (await page.request.get(url)).text()).toBe('a\n1');
    expect(connections).toBe(1);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});

test("one workspace cannot see another's globals or files", async ({ app, page }) => {
  const udfs = udf(
    'evaluate(): int { return (globalThis.visits = (globalThis.visits ?? 0) + 1); }',
  );
  await app.open(linkTo({ udfs, sql: "SELECT 'first', f()" }));
  await app.expectRows([['first', '1']]);
  await app.pick('secret.csv', 'a\n1\n');
  await expect(page.getByText('is now the table secret')).toBeVisible();

  await app.open(
    linkTo({
      udfs,
      sql: "SELECT 'second', f(), count(*) FROM duckdb_tables() WHERE table_name = 'secret'",
    }),
  );
  await app.expectRows([['second', '1', '0']]);
});
