import type { Plugin } from 'vite';
import { DUCKDB_BINDINGS } from './trim-wasm.ts';

export function duckdbGlue(): Plugin {
  return {
    name: 'duckdb-glue',
    config: () => ({ resolve: { alias: { '@duckdb/duckdb-wasm/blocking': DUCKDB_BINDINGS } } }),
  };
}
