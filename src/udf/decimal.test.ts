import { expect, test } from 'vitest';
import { Decimal } from './decimal.ts';

test('arithmetic is exact', () => {
  expect(Decimal.from(0.1).add(0.2).toString()).toBe('0.3');
  expect(Decimal.from('19.99').multiply(3).subtract('0.005').toString()).toBe('59.965');
  expect(Decimal.from(2).divide(-3, 4).toString()).toBe('-0.6667');
});

test('halves round away from zero', () => {
  expect(
    ['2.5', '-2.5', '2.49', '-0.4'].map((text) => Decimal.from(text).round().toString()),
  ).toEqual(['3', '-3', '2', '0']);
});

test('text drops trailing zeros only after the point', () => {
  expect(['100', '100.00', '0.000', '-0.050'].map((text) => Decimal.from(text).toString())).toEqual(
    ['100', '100', '0', '-0.05'],
  );
  expect(Decimal.from('1.5').toFixed(3)).toBe('1.500');
});

test('comparison ignores the scale', () => {
  expect(Decimal.from('1.50').equals('1.5')).toBe(true);
  expect(Decimal.from('9').compare('10')).toBe(-1);
});

test('operators throw instead of working on text', () => {
  expect(() => Decimal.from(1) + 1).toThrow(/Use add/);
});
