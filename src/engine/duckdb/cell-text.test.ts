import { expect, test } from 'vitest';
import { startTestEngine } from '../testing/engine.ts';

const { run, rows } = await startTestEngine();

test("every plain type of test_all_types() is shown as DuckDB's own text for it", async () => {
  const columns = (await rows('', 'DESCRIBE FROM test_all_types()')).filter(
    ([, type]) => !/\]$|^(STRUCT|MAP|UNION)/.test(type),
  );
  const select = (cast) =>
    `SELECT ${columns.map(([name]) => `"${name}"${cast}`).join()} FROM test_all_types()`;
  expect(columns.length).toBeGreaterThan(30);
  expect(await rows('', select(''))).toEqual(await rows('', select('::VARCHAR')));
});

test.each([
  ['1.234', 'decimal(4,3)', '1.234'],
  ['sum(9007199254740993)', 'hugeint', '9007199254740993'],
  ["['a\"', NULL, 'NULL']", 'array<string>', '["a\\"",null,"NULL"]'],
  [
    "MAP {1: {otherValue: DATE '2012-12-01'}}",
    'map<int,struct<othervalue:date>>',
    '{1:{"othervalue":"2012-12-01"}}',
  ],
  ['(1, true)', 'struct<col1:int,col2:boolean>', '{"col1":1,"col2":true}'],
  ['union_value(n := 2)', 'union<n:int>', '{"n":2}'],
  ['[1, 2]::INT[2]', 'array<int>', '[1,2]'],
])('%s is a %s, shown as %s', async (sql, type, text) => {
  expect(await run('', `SELECT ${sql}`)).toMatchObject({ types: [type], rows: [[text]] });
});

test('a double of any size is shown as DuckDB shows it', async () => {
  const pairs = await rows(
    '',
    'SELECT x, x::VARCHAR FROM (SELECT round(sin(n), (n % 18)::INT) * pow(10, n % 29 - 9) AS x FROM range(20000) t(n))',
  );
  expect(pairs.filter(([shown, own]) => shown !== own)).toEqual([]);
});
