import { expect, test } from 'vitest';
import { compile } from '../compiler/compile.ts';
import { file, generic, simple, startTestEngine, subclass } from './testing/engine.ts';

const { problem, row } = await startTestEngine();

const ofText = (body) => simple('f', `evaluate(text: string): string { ${body} }`);
const SAME = ofText('return text;');

// What people get wrong in their first functions.
test.each([
  [ofText('return new URL(text).host;'), "f('example.com')", 'catch the error and return null'],
  [ofText('return JSON.parse(text).name;'), "f('{name:1}')", 'catch the error and return null'],
  [ofText('return { text };'), "f('a')", 'JSON.stringify'],
  [ofText("return require('fs').readFileSync(text);"), "f('a')", 'context.readFile'],
  [
    simple('f', 'evaluate(day: date): int { return day.getFullYear(); }'),
    "f(DATE '2012-12-01')",
    'Use .year',
  ],
  [
    generic('f', 'initialize(args) { return args[0]; } evaluate(args) { return args[0].trim(); }'),
    "f('a')",
    'args[0].get()',
  ],
  [
    subclass(
      'GenericUDTF',
      'f',
      "initialize() { return inspectorFor('struct<a:int>'); } process(args) { args[0].get(); }",
    ),
    'f(1)',
    'the values themselves',
  ],
  [SAME, 'f("a")', 'single quotes'],
  [SAME, "f('a')\nSELECT 2", 'semicolon'],
  [SAME, 'f(title) FROM title', 'sidebar'],
])('the advice says what to do: %$', async (udf, sql, words) => {
  const { message, hint } = await problem(file(udf), `SELECT ${sql}`);
  expect(hint).toContain(words);
  expect(message).not.toContain('sqlite');
});

test('a struct of decimals gets a cast that works', async () => {
  const udfs = file(simple('f', 'evaluate(point: { lat: number }): number { return point.lat; }'));
  const { fix } = await problem(udfs, "SELECT f({'lat': 1.5})");
  expect(await row(udfs, `SELECT f(${fix.edits[0].text})`)).toEqual(['1.5']);
});

test('Java is told from TypeScript', () => {
  expect(
    compile('class F { public String evaluate(String s) { return s; } }').errors[0].hint,
  ).toContain('looks like Java');
});
