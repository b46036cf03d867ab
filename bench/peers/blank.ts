import { AsyncDuckDB, VoidLogger } from '@duckdb/duckdb-wasm';
import workerUrl from '@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js?url';
import wasmUrl from '@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url';

const database = new AsyncDuckDB(new VoidLogger(), new Worker(workerUrl));
await database.instantiate(wasmUrl);
const result = await (await database.connect()).query('SELECT 1');
const cell = Object.assign(document.createElement('div'), {
  role: 'gridcell',
  textContent: String(result.getChildAt(0)?.get(0)),
});
document.body.append(cell);
