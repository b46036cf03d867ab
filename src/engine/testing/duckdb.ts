import { readFileSync } from 'node:fs';
import { trimmedWasmPath } from '../../../scripts/vite/trim-wasm.ts';
import { startDuckDB } from '../duckdb/instance.ts';

export async function startTestDuckDB() {
  return startDuckDB(await WebAssembly.compile(readFileSync(trimmedWasmPath())));
}
