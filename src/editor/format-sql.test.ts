import { expect, test } from 'vitest';
import { formatSql } from './format-sql.ts';

test('statements are laid out, and the comments between them stay', () => {
  expect(formatSql('select a,b from t; -- two\nselect 2')).toBe(
    'select\n  a,\n  b\nfrom\n  t; -- two\nselect\n  2',
  );
});

test.each([
  'COMPILE `class  A {}` AS TYPESCRIPT NAMED a.ts',
  'CREATE TABLE t (a ARRAY<STRUCT<b:INT>>)',
  "SELECT 'never closed",
])('%s is left as it is', (sql) => {
  expect(formatSql(sql)).toBe(sql);
});
