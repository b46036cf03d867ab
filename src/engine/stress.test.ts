import { expect, test } from 'vitest';
import { file, generic, simple, startTestEngine, subclass } from './testing/engine.ts';

const { run, row, problem } = await startTestEngine();
const returning = (type, body) => file(simple('f', `evaluate(): ${type} { ${body} }`));

test.each([
  ['endless recursion', 'int', 'return this.evaluate();', 'calls itself without end'],
  ['a thrown string', 'int', "throw 'no';", "It threw 'no'"],
  ['a thrown null', 'int', 'throw null;', 'It threw null'],
  [
    'a thrown object that cannot be looked at',
    'int',
    'throw { get a() { throw 1; } };',
    'It threw [object]',
  ],
  [
    'an error whose message throws',
    'int',
    "throw Object.defineProperty(new Error(), 'message', { get() { throw 1; } });",
    'It threw',
  ],
  [
    'an array that holds itself',
    'int[][]',
    'const a = []; a.push(a); return a;',
    'result[][] is declared as int',
  ],
  ['a cyclic object for a string', 'string', 'const a = {}; a.a = a; return a;', 'Circular'],
  ['an array of four billion holes', 'int[]', 'return Array(4e9);', '100 million elements'],
  ['half a character', 'string[]', "return ['\\uD800'];", 'half of a character'],
  [
    'a map that grows while it is read',
    'Map<int, { n: int }>',
    'const m = new Map(); return m.set(0, { get n() { m.set(m.size, { n: 1 }); return 1; } });',
    'changed while',
  ],
])('%s is a clear error, and the engine goes on', async (_, type, body, words) => {
  const { message, hint } = await problem(returning(type, body), 'SELECT f()');
  expect(`${message} ${hint}`).toContain(words);
  expect(await row('', 'SELECT 1')).toEqual(['1']);
});

test('a string of 100 MB goes out and in again', async () => {
  const udfs = file(
    simple('make', "evaluate(): string { return 'é\\0'.repeat(34e6); }"),
    simple('measure', 'evaluate(text: string): int { return text.length; }'),
  );
  expect(await row(udfs, 'SELECT strlen(s), measure(s) FROM (SELECT make() AS s)')).toEqual([
    '102000000',
    '68000000',
  ]);
});

test('a million lines are counted, and a timer says that it never fires', async () => {
  const { logs, linesOmitted } = await run(
    returning(
      'int',
      'setInterval(() => console.log(1)); for (let i = 0; i < 1e6; i++) console.log(i); return 1;',
    ),
    'SELECT f()',
  );
  expect([logs.length, linesOmitted, logs[0]]).toEqual([
    1000,
    999_001,
    expect.stringContaining('never fires'),
  ]);
});

test('a field named __proto__ is a field like any other, in every contract', async () => {
  const udfs = file(
    generic('g', 'initialize([a]) { return a; } evaluate([a]) { return a.get(); }'),
    simple('s', 'evaluate(x: { __proto__: { n: int } }): { __proto__: { n: int } } { return x; }'),
    subclass(
      'GenericUDTF',
      'tf',
      'initialize([a]) { return a; } process([a]) { this.forward(a); }',
    ),
  );
  const sql = `SELECT s(g(x)), from_json(to_json(x), 'struct<__proto__:struct<n:int>>'), v."__proto__" FROM (SELECT {'__proto__': {'n': 1}} AS x) t LATERAL VIEW tf(x) v`;
  expect(await row(udfs, sql)).toEqual([
    '{"__proto__":{"n":1}}',
    '{"__proto__":{"n":1}}',
    '{"n":1}',
  ]);
  expect({}.n).toBeUndefined();
});

test.each([
  [64, undefined],
  [65, '64 levels'],
])('a value that nests %i deep', async (depth, refusal) => {
  const type = `${'array<'.repeat(depth)}int${'>'.repeat(depth)}`;
  const text = `${'['.repeat(depth)}1${']'.repeat(depth)}`;
  const outcome = await run('', `SELECT from_json('${text}', '${type}')`);
  expect(outcome.problem?.message ?? outcome.rows[0][0]).toContain(refusal ?? text);
});
