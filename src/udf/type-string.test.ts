import fc from 'fast-check';
import { expect, test } from 'vitest';
import { typeName } from './data-type.ts';
import { parseType } from './type-string.ts';

test('case, spaces and backticks are allowed, and field names keep their spelling', () => {
  const type = parseType(' ARRAY < Struct< legCount : INT, `a:b` : Decimal( 5 , 2 ) > > ');
  expect(typeName(type)).toBe('array<struct<legcount:int,`a:b`:decimal(5,2)>>');
  expect(type.element.fields[0].name).toBe('legCount');
});

test.each([
  ['array<int', "Expected '>' at character 10"],
  ['strng', "There is no 'strng'"],
  ['int int', 'Expected the end'],
  ['decimal(39,0)', 'precision must be from 1 to 38'],
  ['struct<a:int,A:int>', 'appears twice'],
  [`${'array<'.repeat(65)}int${'>'.repeat(65)}`, '64 levels'],
])('refuses %s', (text, message) => {
  expect(() => parseType(text)).toThrow(message);
});

test('any field name survives being printed and read back', () => {
  const names = fc.string({ minLength: 1 }).map((name) => name.toLowerCase());
  const readsBack = fc.property(names, (name) => {
    const type = { kind: 'struct', fields: [{ name, type: { kind: 'int' } }] };
    expect(parseType(typeName(type))).toEqual(type);
  });
  fc.assert(readsBack, { seed: 1, numRuns: 500 });
});
