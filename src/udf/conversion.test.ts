import { expect, test } from 'vitest';
import { conversion } from './conversion.ts';
import { fromJson, readVectors, toJson } from './testing/vectors.ts';
import { parseType } from './type-string.ts';

const vectors = readVectors('conversion');

test.each(vectors.filter((vector) => !vector.expect.error))(
  'converts $value from $from to $to',
  (vector) => {
    const [from, to] = [parseType(vector.from), parseType(vector.to)];
    const value = fromJson(from, vector.value);
    const convert = conversion(from, to);
    const converted = toJson(to, convert ? convert(value) : value);
    // Hive's maps have no order.
    const comparable = (json) => (to.kind === 'map' && json ? new Map(json) : json);
    expect(comparable(converted)).toEqual(comparable(vector.expect.value));
  },
);

test.each(vectors.filter((vector) => vector.expect.error))(
  'refuses to convert $from to $to',
  (vector) => {
    expect(() => conversion(parseType(vector.from), parseType(vector.to))).toThrow(
      /Cannot convert/,
    );
  },
);

test('a refusal names the field and both types', () => {
  const [from, to] = [
    parseType('struct<a:struct<b:array<int>>>'),
    parseType('struct<a:struct<b:int>>'),
  ];
  expect(() => conversion(from, to)).toThrow('Cannot convert array<int> to int in the field a.b.');
});
