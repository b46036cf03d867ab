import { expect, test } from 'vitest';
import { chartFor, chartOfType, suggestChart } from './suggest-chart.ts';

const KINDS = { string: 'text', date: 'time', int: 'number', double: 'number' };
const columns = (text) =>
  text
    .split(', ')
    .map((column) => column.split(' '))
    .map(([name, type]) => ({ name, type, kind: KINDS[type] }));

test.each([
  ['title string, n int', { type: 'bar', x: 'title', y: 'n' }],
  ['title string', { type: 'bar', x: 'title', y: undefined }],
  ['day date, shop string, n int', { type: 'line', x: 'day', y: 'n', color: 'shop' }],
  ['hr int, n int', { type: 'line', x: 'hr', y: 'n' }],
  ['kind string, a double, b double', { type: 'scatter', x: 'a', y: 'b', color: 'kind' }],
])('%s is first drawn as %o', (text, chart) => {
  expect(suggestChart(columns(text))).toEqual(chart);
});

test('another type keeps the first number on the axis, and measures the last', () => {
  const result = columns('language string, hr int, views int, percent double');
  expect(chartOfType('line', result)).toEqual({
    type: 'line',
    x: 'hr',
    y: 'percent',
    color: 'language',
  });
  expect(chartOfType('heatmap', result)).toEqual({
    type: 'heatmap',
    x: 'hr',
    y: 'language',
    color: 'percent',
  });
});

test('a saved chart is used only while the result has its columns', () => {
  const saved = { type: 'scatter', x: 'a', y: 'b' };
  expect(chartFor(saved, columns('a int, b int'))).toBe(saved);
  expect(chartFor(saved, columns('a string, c int')).type).toBe('bar');
});
