import { expect, test } from 'vitest';
import { membersOf, scopeAt } from './scope.ts';

const table = (name, columns) => ({
  name,
  columns: Object.entries(columns).map(([column, type]) => ({ name: column, type })),
});
const TABLES = [
  table('pets', {
    name: 'string',
    home: 'struct<town:struct<zip:decimal(5,0)>,`a,b`:map<int,int>>',
  }),
  table('toys', { toy: 'string' }),
];
const at = (sql) => scopeAt(sql.replace('‸', ''), sql.indexOf('‸'), TABLES);

test.each([
  ['SELECT ‸ FROM pets', ['name', 'home']],
  ['SELECT toy FROM toys; SELECT lower(na‸) FROM Pets', ['name', 'home']],
  ['FROM pets; SELECT ‸', []],
  ['SELECT t.‸ FROM pets p JOIN toys AS t ON true', ['toy']],
  ['SELECT home.‸ FROM pets', ['town', 'a,b']],
  ['FROM pets p WHERE p.home.town.z‸', ['zip']],
  ['WITH c AS (SELECT home, 1 AS n FROM pets), d AS (FROM c) SELECT ‸ FROM d', ['home', 'n']],
  ['SELECT home.‸ FROM (SELECT * FROM pets)', ['town', 'a,b']],
  ['FROM pets WHERE EXISTS (SELECT ‸ FROM toys)', ['toy', 'name', 'home']],
  ['SELECT ‸ FROM range(3) r(n), toys', ['n', 'toy']],
])('%s offers %j', (sql, names) => {
  expect(membersOf(at(sql)).map(({ name }) => name)).toEqual(names);
});

test.each([
  ['SELECT 1 FROM ‸', true],
  ['SELECT 1 FROM pets, to‸', true],
  ['SELECT extract(year FROM ‸', false],
  ['SELECT a, ‸ FROM pets', false],
])('%s wants a table: %s', (sql, wanted) => {
  expect(at(sql).wantsTable).toBe(wanted);
});

test('the call and its argument are found inside other brackets', () => {
  expect(at("SELECT F('a,b', [1, 2], (1 + ‸").call).toEqual({ name: 'f', argument: 2 });
});
