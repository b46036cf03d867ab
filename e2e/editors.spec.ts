import { expect, linkTo, test, udf } from './support/playground.ts';

/** The text of the lines that are marked as at fault. */
function markedLines(editor) {
  return editor.evaluate((element) => {
    const tops = [...element.querySelectorAll('.view-overlays .line-at-fault')].map(
      (mark) => mark.parentElement.style.top,
    );
    const lines = [...element.querySelectorAll('.view-line')].filter((line) =>
      tops.includes(line.style.top),
    );
    return lines.map((line) => line.textContent.replaceAll('\u00A0', ' ').trim());
  });
}

test('an error in a function gives its line and arguments, and is marked in both editors', async ({
  app,
}) => {
  const udfs = udf(
    "  evaluate(title: string): int {\n    if (title === 'VP') throw new Error('no VPs');\n    return 1;\n  }",
  );
  await app.open(linkTo({ udfs, sql: 'SELECT title,\n  f(title)\nFROM titles' }));
  await expect(app.alert).toHaveText(
    /f failed.*functions.ts:5.*query.sql:2.*Error: no VPs.*f\('VP'\)/,
  );
  await expect
    .poll(() => markedLines(app.editor('functions.ts')))
    .toEqual(["if (title === 'VP') throw new Error('no VPs');"]);
  await expect.poll(() => markedLines(app.editor('query.sql'))).toEqual(['f(title)']);

  await app.write('functions.ts', udf('  evaluate(title): int {\n    return 1;\n  }'));
  await app.button('Run').click();
  await expect(app.alert).toContainText('The parameter title needs a type');
  await expect
    .poll(() => markedLines(app.editor('functions.ts')))
    .toEqual(['evaluate(title): int {']);
});

test("the TypeScript editor completes, explains and checks 'udf'", async ({ app, page }) => {
  await app.open(
    linkTo({
      udfs: "import { Decimal } from 'udf';\nexport const day: Temporal.PlainDate = Decimal.from(1);\n",
      sql: 'SELECT 1',
    }),
  );
  const editor = app.editor('functions.ts');
  await expect(editor.locator('.squiggly-error')).toHaveCount(1);
  await editor.getByText('Decimal').first().hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText('An exact decimal number');

  await editor.locator('.view-lines').click({ position: { x: 300, y: 200 } });
  await page.keyboard.type('Decimal.from(1).');
  await expect(page.locator('.suggest-widget.visible')).toContainText('multiply');
});

test('a quick fix casts an argument, and a Hive habit gets a hint', async ({ app, page }) => {
  await app.open(
    linkTo({
      udfs: udf('evaluate(n: int): int { return n + 1; }'),
      sql: "SELECT f(length('abc')), [7][0]",
    }),
  );
  await app.button('Cast to int').click();
  await app.expectRows([['4', 'NULL']]);
  await expect(app.editor('query.sql')).toContainText("f(CAST(length('abc') AS INT))");
  await expect(app.editor('query.sql').locator('.squiggly-info')).toHaveCount(1);
  await app.editor('query.sql').getByText('0', { exact: true }).hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText('Lists start at 1');
});

test('Run starts afresh, and Run selection goes on', async ({ app, page }) => {
  await app.open(
    linkTo({
      sql: 'CREATE TABLE t AS SELECT 1 AS n;\nINSERT INTO t VALUES (1); SELECT sum(n) FROM t',
    }),
  );
  await app.expectRows([['2']]);
  await app
    .editor('query.sql')
    .locator('.view-lines')
    .click({ position: { x: 300, y: 200 } });
  await page.keyboard.press('Shift+Home');
  await app.button('Run selection').click();
  await app.expectRows([['3']]);
  await app.button('Run').click();
  await app.expectRows([['2']]);
});

test('a shipped function shows its source', async ({ app, page }) => {
  await app.open(linkTo({ sql: 'SELECT 1' }));
  await page.getByText('Shipped functions').click();
  await page.getByRole('button', { name: /^nvl/ }).click();
  await expect(page.getByRole('dialog')).toContainText('export class Nvl extends GenericUDF');
});

test('the theme follows the system until one is chosen, in the editors too', async ({
  app,
  page,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await app.open(linkTo({ sql: 'SELECT 1' }));
  await expect(app.editor('query.sql')).toHaveCSS('background-color', 'rgb(20, 23, 28)');
  await app.button('Theme').click();
  await page.getByRole('menuitemradio', { name: 'Light' }).click();
  await expect(app.editor('query.sql')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
});

test('a function reads a sample file', async ({ app }) => {
  const udfs = `import { GenericUDF, Description, inspectorFor } from 'udf';
    @Description({ name: 'f' }) class F extends GenericUDF {
      configure(context) { this.text = context.readFile('titles.csv'); }
      initialize() { return inspectorFor('string'); }
      evaluate() { return this.text.split('\\n')[1]; }
    }`;
  await app.open(linkTo({ udfs, sql: 'SELECT f()' }));
  await app.expectRows([['CMO,6']]);
});
