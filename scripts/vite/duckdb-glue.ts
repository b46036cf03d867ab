import type { Plugin } from 'vite';
import { DUCKDB_BINDINGS } from './trim-wasm.ts';

/** What the engine never runs, in the pinned version's minified text, and what to put in its place. */
const CUTS: readonly (readonly [string | RegExp, string])[] = [
  // A second copy of everything, for browsers without wasm exceptions.
  ['var pr=re(', 'var pr=/*@__PURE__*/re('],
  ['var mr=Te(pr());', 'var mr;'],
  // Results are read from DuckDB's vectors, and never through Arrow.
  [/import\*as (\w+) from"apache-arrow"/g, 'var $1={}'],
  // It is only in the code that loads extensions, but it stops the bundle from being minified.
  [/\beval\(/g, '(0,eval)('],
];

/** Resolves DuckDB's JavaScript for the engine, without the parts that it never uses. */
export function duckdbGlue(): Plugin {
  return {
    name: 'duckdb-glue',
    config: () => ({ resolve: { alias: { '@duckdb/duckdb-wasm/blocking': DUCKDB_BINDINGS } } }),
    transform: {
      filter: { id: /duckdb-browser-blocking\.mjs$/ },
      handler(source) {
        let code = source;
        for (const [pattern, replacement] of CUTS) {
          const cut = code.replaceAll(pattern, replacement);
          if (cut === code) this.error(`DuckDB's bindings no longer have ${String(pattern)}`);
          code = cut;
        }
        return { code, map: null };
      },
    },
  };
}
