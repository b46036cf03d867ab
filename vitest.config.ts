import { defineConfig } from 'vitest/config';
import { DUCKDB_BINDINGS } from './scripts/vite/trim-wasm.ts';

export default defineConfig({
  resolve: { alias: { '@duckdb/duckdb-wasm/blocking': DUCKDB_BINDINGS } },
  test: {
    include: ['{src,scripts}/**/*.test.ts'],
    setupFiles: ['src/engine/testing/setup.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
