import { readFileSync } from 'node:fs';
import { expectAccessible } from './support/accessibility.ts';
import { expect, linkTo, test, udf } from './support/playground.ts';

const lessonFile = (path) => readFileSync(`src/content/lessons/${path}`, 'utf8');

test('a learner fails, takes a hint, passes, goes on, and finds their progress kept', async ({
  app,
  page,
}) => {
  const checks = page.getByRole('region', { name: 'Checks' });
  await app.open('#lesson=first-udf');
  await expect(app.checks).toHaveText('1 of 4 checks pass');
  await app.write('functions.ts', lessonFile('first-udf/wrong.ts'));
  await app.button('Run').click();
  await expect(checks.getByRole('table', { name: 'Expected' }).getByRole('cell')).toHaveText(
    'To be or not',
  );
  await expect(checks.getByRole('table', { name: 'Actual' }).getByRole('cell')).toHaveText(
    'To be_or_not',
  );
  await app.button('Hint').click();
  await expect(checks).toContainText('Type a dot after page');
  await expectAccessible(page);

  await app.write('functions.ts', `${lessonFile('first-udf/solution.ts')}// My own.`);
  await app.button('Run').click();
  await expect(app.checks).toHaveText('All checks pass');
  await app.button('In Java').click();
  await expect(page.getByRole('dialog')).toContainText('public class Readable extends UDF');
  await app.button('Close').click();
  await app.button('Next').click();
  await expect(app.alert).toContainText('was given NULL');
  await app.button('Solution').click();
  await app.button('Use this solution').click();
  await expect(app.checks).toHaveText('All checks pass');

  await page.reload();
  await app.button('Lessons').click();
  await expect(page.getByRole('dialog')).toContainText(/2 of \d+ done/);
  await page.getByRole('button', { name: 'A first function' }).click();
  await expect(app.editor('functions.ts')).toContainText('// My own.');

  await page.keyboard.press('Alt+p');
  await expect(app.editor('functions.ts').locator('.view-lines')).toHaveCSS('font-size', '17px');
  await page.keyboard.press('Alt+r');
  await expect(app.editor('functions.ts')).toContainText('return page;');
  await page.keyboard.press('PageDown');
  await expect(app.title).toHaveValue('NULL');
});

test('a teacher makes a course, and grades an answer whose checks were edited', async ({
  app,
  page,
}) => {
  await app.open(
    linkTo({
      title: 'Doubling',
      udfs: udf('evaluate(n: int): int { return n * 2; }'),
      sql: 'SELECT f(21)',
    }),
  );
  await app.expectRows([['42']]);
  await app.button('Edit notes and checks').click();
  await page.getByRole('textbox', { name: 'Notes' }).fill('Double it.');
  await app.button('Add the current result').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('It doubles');
  await page.getByRole('textbox', { name: 'Hints' }).fill('Multiply.');
  await app.button('Keep the current code as the solution').click();
  await expectAccessible(page);
  await app.button('Close').click();
  await app.write('functions.ts', udf('evaluate(n: int): int { return 0; }'));
  await app.button('Lessons').click();
  await app.button('Make a course').click();
  await page.getByRole('checkbox', { name: 'Doubling' }).check();
  const course = await app.downloaded(() => app.button('Download the course').click());
  const [exercise] = JSON.parse(course.buffer).workspaces;
  expect(exercise).toMatchObject({
    notes: 'Double it.',
    hints: ['Multiply.'],
    checks: [{ name: 'It doubles', sql: 'SELECT f(21)', expect: [['42']] }],
  });

  await app.pick(course.name, course.buffer);
  await expect(app.button('Lesson 1 of 1')).toBeVisible();
  await expect(app.checks).toHaveText('0 of 1 checks pass');
  await app.write('functions.ts', udf('evaluate(n: int): int { return n + n; }'));
  await app.choose('More about the checks', 'Hand in');
  await page.getByLabel('Your name').fill('Student 7');
  await app.button('Copy link').click();
  await page.goto(await app.clipboard());
  await expect(app.title).toHaveValue('Doubling, by Student 7');
  await expect(app.checks).toHaveText('All checks pass');

  await app.open(
    linkTo({
      ...exercise,
      title: 'Doubling, by Student 8',
      checks: [{ ...exercise.checks[0], expect: [['0']] }],
    }),
  );
  await expect(app.title).toHaveValue('Doubling, by Student 8');
  await expect(app.checks).toHaveText('All checks pass');
  await app.choose('More about the checks', 'Run my own checks');
  await page.getByRole('list', { name: 'Exercises' }).getByRole('button').first().click();
  await expect(app.checks).toHaveText('0 of 1 checks pass');
});

test('the trace leads to the code, and from a failure to a query of one row', async ({
  app,
  page,
}) => {
  const udfs = udf(
    "evaluate(n: bigint): int {\n  console.log('given', n);\n  if (n === 4n) throw new Error('four');\n  return 1;\n}",
  );
  await app.open(linkTo({ udfs, sql: 'SELECT f(freq) FROM titles' }));
  await expect(app.alert).toContainText('four');
  await app.tab('Trace').click();
  await expect(page.getByRole('region', { name: 'Planning' })).toContainText(
    /Cost 1.*converted from int to bigint/,
  );
  const events = page.getByRole('region', { name: 'Lifecycle' }).getByRole('listitem');
  await expect(events).toHaveText([
    'constructor',
    'evaluate(6) → 1given 6n',
    'evaluate(3) → 1given 3n',
    'evaluate(4) failedgiven 4n',
  ]);
  await expectAccessible(page);
  await events.nth(1).getByRole('button').click();
  await expect(app.editor('functions.ts')).toHaveClass(/focused/);
  await app.button('Try this call alone').click();
  await expect(app.editor('query.sql').locator('.view-line').first()).toHaveText('SELECT f(4);');
  await expect(page.getByText('Folded to a constant.')).toBeVisible();
});
