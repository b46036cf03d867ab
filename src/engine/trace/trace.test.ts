import { describe, expect, test } from 'vitest';
import { file, generic, simple, startTestEngine } from '../testing/engine.ts';

const { run, rows, problem, ask } = await startTestEngine();

async function trace(udfs, sql) {
  const outcome = await run(udfs, sql);
  const { sites } = await ask('trace', {});
  return { ...outcome, sites, site: sites[0] };
}

const brief = ({ method, args, result, logs }) =>
  [
    method,
    args && `(${args.map(({ text, read }) => (read === false ? `unread ${text}` : text))})`,
    result,
    ...logs,
  ]
    .filter(Boolean)
    .join(' ');

test('each overload has its cost or its reason, and conversions are named', async () => {
  const udfs = file(
    simple(
      'f',
      'evaluateText(s: string | null): int { return 1; } evaluateLong(n: bigint | null): int { return 2; } evaluateFlag(b: boolean): int { return 3; } evaluateTwo(a: int, b: int): int { return 4; }',
    ),
  );
  const { sites } = await trace(udfs, 'SELECT f(7), f(NULL)');
  expect(sites[0].candidates.map(({ verdict, chosen }) => [verdict, chosen])).toEqual([
    ['Cost 1', false],
    ['Cost 1', true],
    ['Argument 1: int does not convert to boolean', false],
    ['Takes 2 arguments, not 1', false],
  ]);
  expect(sites[0].remarks.at(-1)).toBe('Argument 1 is converted from int to bigint.');
  expect(sites[0]).toMatchObject({ folded: true, callCount: 1 });
  expect(sites[1].remarks[0]).toContain('Hive would pick any');
  expect((await trace(udfs, 'SELECT f([1])')).site).toMatchObject({
    returns: undefined,
    failure: { title: 'Wrong arguments for f' },
  });
});

test('a GenericUDF shows its inspectors, its lifecycle and what each call read', async () => {
  const udfs = file(
    generic(
      'g',
      `initialize([list]) { console.log('hello'); return list.getListElementObjectInspector(); }
    evaluate([list, other]) { console.log('row'); return list.get()[0] ?? other.get(); }
    getDisplayString(children) { return '«' + children.join(' or ') + '»'; }`,
    ),
  );
  const { site } = await trace(udfs, "SELECT g([s], 'none') FROM unnest(['é', NULL]) t(s)");
  expect(site.display).toBe("«[s] or 'none'»");
  expect(site.inspectors).toMatchObject([
    {
      className: 'ListObjectInspector',
      type: 'array<string>',
      children: [{ label: 'element', className: 'StringObjectInspector' }],
    },
    { constant: "'none'" },
    { label: 'returned', type: 'string' },
  ]);
  expect([...site.opening, ...site.calls, ...site.closing].map(brief)).toEqual([
    'constructor',
    'configure',
    'initialize hello',
    `evaluate (["é"],unread 'none') 'é' row`,
    "evaluate ([null],'none') 'none' row",
    'close',
  ]);
  expect(udfs.slice(site.calls[0].span.start, site.calls[0].span.end)).toBe('evaluate');
});

test('every row is called once and counted, though only the first are kept', async () => {
  const udfs = file(
    simple(
      'f',
      'calls = 0; evaluate(n: bigint | null): int | null { this.calls++; return n === null || n % 5n === 0n ? null : this.calls; }',
      '@UDFType({ stateful: true })',
    ),
  );
  const { site, rows: shown } = await trace(
    udfs,
    'SELECT max(f(if(n % 10 = 1, NULL, n))) FROM range(5000) t(n)',
  );
  expect(shown).toEqual([['5000']]);
  expect(site).toMatchObject({
    callCount: 5000,
    nullArguments: 500,
    nullResults: 1500,
    folded: false,
  });
  expect(site.calls).toHaveLength(30);
});

test('an argument that was skipped is neither read nor NULL', async () => {
  const udfs = file(
    generic(
      'g',
      'initialize([a]) { return a; } evaluate([a, b]) { return a.get() ?? b.get(); }',
      '@UDFType({ shortCircuit: true })',
    ),
  );
  const { site } = await trace(udfs, 'SELECT g(n, 1 + 1) FROM unnest([1, NULL]) t(n)');
  expect(site.calls.map(brief)).toEqual(['evaluate (1,unread …) 1', 'evaluate (NULL,2) 2']);
  expect(site.nullArguments).toBe(1);
});

test('a run keeps a thousand events, and counts the sites past its limit', async () => {
  const calls = Array.from({ length: 250 }, (_, index) => `f(n + ${index})`);
  await rows(
    file(simple('f', 'evaluate(n: bigint): bigint { return n; }')),
    `SELECT ${calls} FROM range(40) t(n)`,
  );
  const { sites, sitesOmitted } = await ask('trace', {});
  expect(sitesOmitted).toBe(50);
  expect(sites.flatMap((site) => [...site.opening, ...site.calls])).toHaveLength(1000);
});

test.each([
  "'it''s' || chr(0) || n",
  'n',
  '-n::INT',
  'n / 3',
  'n::DECIMAL(20,3)',
  "DATE '2012-12-01' + n::INT",
  "('\\xFF' || n)::BLOB",
  'nullif(n, n)',
  "{'a b': [n, NULL], 'm': MAP {'k, NULL': [{'t': TIMESTAMP '2012-12-01 10:00:00.5'}]}, 'e': []::INT[]}",
])('the call that failed on %s becomes a query that fails alike', async (argument) => {
  const udfs = file(
    generic(
      'g',
      `initialize([a]) { this.type = a.getTypeName(); return inspectorFor('string'); }
    evaluate([a, stop]) { if (stop.get()) throw new Error(this.type); return 'fine'; }`,
    ),
  );
  const sql = `SELECT 1;\nSELECT g(${argument}, n = 2500) FROM range(3000) t(n)`;
  const first = await problem(udfs, sql);
  const [{ span, text }] = first.fix.edits;
  const again = await problem(udfs, sql.slice(0, span.start) + text + sql.slice(span.end));
  expect([again.message, again.detail, again.fix]).toEqual([
    first.message,
    first.detail,
    undefined,
  ]);
});

describe('a warning names', () => {
  const ONE = 'initialize([a]) { return a; }';
  test.each([
    [
      'two answers',
      simple('f', 'evaluate(n: bigint): double { return Math.random(); }'),
      'f(n % 2)',
    ],
    ['ran once', simple('f', 'evaluate(): double { return Math.random(); }'), 'f()'],
    ['ran once', simple('f', 'count = 0; evaluate(): int { return ++this.count; }'), 'f()'],
    [
      "last row's values",
      simple('f', 'out = []; evaluate(n: bigint): bigint[] { this.out.push(n); return this.out; }'),
      'f(n)',
    ],
    [
      'with one object',
      simple(
        'f',
        'evaluate(n: bigint): { n: int }[] { const o = { n: 0 }; return [1, 2].map((i) => { o.n = i; return o; }); }',
      ),
      'f(n)',
    ],
    [
      'share a field',
      generic(
        'f',
        'static kept; initialize([a]) { Generic_f.kept = a; return a; } evaluate([a]) { return a.get(); }',
      ),
      "f(n), f('a' || n)",
    ],
    [
      'leaves out an argument',
      generic('f', `${ONE} evaluate([a]) { return a.get(); } getDisplayString() { return 'f()'; }`),
      'f(n + 1)',
    ],
    [
      'computed and not read',
      generic('f', `${ONE} evaluate([a]) { return a.get(); }`),
      'f(n, abs(n))',
    ],
    ['returns nothing', simple('f', 'evaluate(n: bigint): string { String(n); }'), 'f(n)'],
    [
      'set-up work',
      simple('f', "evaluate(n: bigint): boolean { return new RegExp('1').test(String(n)); }"),
      'f(n)',
    ],
  ])('a function that: %s', async (words, udf, calls) => {
    const { site } = await trace(file(udf), `SELECT ${calls} FROM range(1000) t(n)`);
    expect(site.warnings.map(({ title }) => title)).toEqual([expect.stringContaining(words)]);
  });

  test.each([
    simple(
      'f',
      'evaluate(n: bigint): double { return Math.random(); }',
      '@UDFType({ deterministic: false })',
    ),
    simple(
      'f',
      'out = []; evaluate(n: bigint): int[] { this.out.length = 0; for (let i = 0; i < n % 6n; i++) this.out.push(i); return this.out; }',
    ),
    simple(
      'f',
      'static pattern; evaluate(n: bigint): boolean { return (Simple_f.pattern ??= /1/).test(String(n)); }',
    ),
  ])('nothing in a sound function: %$', async (udf) => {
    const { warnings } = await trace(file(udf), 'SELECT f(n % 12), f(3) FROM range(100) t(n)');
    expect(warnings).toEqual([]);
  });
});
