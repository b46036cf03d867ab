import { expect } from 'vitest';
import { compile } from '../../compiler/compile.ts';
import { embeddedSource } from '../../sql/script.ts';
import { tokenize } from '../../sql/tokens.ts';
import { Engine } from '../engine.ts';
import { LIBRARY } from '../shipped.ts';
import { startTestDuckDB } from './duckdb.ts';

const EVERYTHING = { start: 0, end: Infinity };
const texts = new WeakMap();

export function textFile(fileName, text, table = fileName.replace(/\..*/, '')) {
  const content = new Blob([text]);
  texts.set(content, text);
  return { fileName, table, content, version: crypto.randomUUID() };
}

function compiled(source) {
  const compilation = compile(source);
  expect(compilation.errors).toBeUndefined();
  return compilation.module;
}

/** A real engine, with shorthands. */
export async function startTestEngine() {
  const duck = await startTestDuckDB();
  let lines = [];
  // Node cannot read a Blob without waiting, so the text that went into each is kept.
  const engine = new Engine(duck, {
    library: LIBRARY,
    log: (line) => lines.push(line),
    progress() {},
    readText: (content) => texts.get(content),
  });

  async function run(udfs, sql, options = {}) {
    lines = [];
    const code = tokenize(sql).filter((token) => token.kind === 'code');
    const embedded = new Map(
      code.map((token) => [token.start, compiled(embeddedSource(token).source)]),
    );
    const outcome = await engine.run({
      udfs: compiled(udfs),
      sql,
      embedded,
      files: [],
      inlineTables: [],
      ...options,
    });
    const result = outcome.results.at(-1);
    const marked = (problem) =>
      problem?.spans.map(({ file, start, end }) => ({ udfs, sql })[file].slice(start, end));
    return {
      ...outcome,
      lines,
      id: result?.id,
      logs: lines.map((line) => line.text),
      columns: result?.columns.map(({ name }) => name),
      types: result?.columns.map(({ type }) => type),
      rows:
        result && engine.readCells({ result: result.id, rows: EVERYTHING, columns: EVERYTHING }),
      problem: outcome.problem && { ...outcome.problem, marked: marked(outcome.problem) },
      warnings: outcome.warnings.map((warning) => ({ ...warning, marked: marked(warning) })),
    };
  }

  async function rows(udfs, sql, options) {
    const outcome = await run(udfs, sql, options);
    expect(outcome.problem).toBeUndefined();
    return outcome.rows;
  }

  async function problem(udfs, sql, options) {
    const outcome = await run(udfs, sql, options);
    expect(outcome.problem, `gave ${JSON.stringify(outcome.rows)}`).toBeDefined();
    expect(outcome.spent).toBe(false);
    return outcome.problem;
  }

  async function ask(kind, question) {
    const reply = await engine.ask(kind, question);
    expect(reply.problem).toBeUndefined();
    return reply.answer;
  }

  return {
    ask,
    duck,
    engine,
    run,
    rows,
    problem,
    row: async (...args) => (await rows(...args))[0],
  };
}

export const IMPORTS = `import { UDF, GenericUDF, GenericUDTF, GenericUDAFEvaluator, Description, UDFType, Decimal, HiveException, UDFArgumentException, UDFArgumentTypeException,
  inspectorFor, ObjectInspectorConverters, FunctionTemplate, NullHandling, Param, Output, Workspace } from 'udf';\n`;

/** A simple UDF with these members. */
export function simple(name, members, decorators = '') {
  return `@Description({ name: '${name}' }) ${decorators}\nexport class Simple_${name} extends UDF {\n${members}\n}\n`;
}

export function generic(name, members, decorators = '') {
  return `@Description({ name: '${name}' }) ${decorators}\nexport class Generic_${name} extends GenericUDF {\n${members}\n}\n`;
}

export function subclass(base, name, members) {
  return `@Description({ name: '${name}' })\nexport class Class_${name} extends ${base} {\n${members}\n}\n`;
}

export function file(...classes) {
  return IMPORTS + classes.join('');
}
