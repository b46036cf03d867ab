import { hash } from 'node:crypto';
import { resolve } from 'node:path';
import { build, type Plugin } from 'vite';
import { compiledTypeScript } from './compiled-typescript.ts';
import { DUCKDB_BINDINGS } from './trim-wasm.ts';

const ID = 'virtual:engine-url';
const DEV_PATH = '/@engine.js';

/** Shared by the site and the single file. */
let built: Promise<string> | undefined;

/**
 * Bundles the engine as one classic script, in development too: a worker in the sandbox can import
 * nothing. `virtual:engine-url` is its address.
 */
export function engineBundle(): Plugin {
  let isServing = false;
  return {
    name: 'engine-bundle',
    configureServer(server) {
      isServing = true;
      let bundle: Promise<string> | undefined;
      server.watcher.on('change', () => (bundle = undefined));
      server.middlewares.use(DEV_PATH, (_request, response, next) => {
        (bundle ??= bundleEngine()).then(
          (code) => response.setHeader('Content-Type', 'text/javascript').end(code),
          next,
        );
      });
    },
    resolveId: (source) => (source === ID ? `\0${ID}` : null),
    async load(id) {
      if (id !== `\0${ID}`) return null;
      if (isServing) return `export default '${DEV_PATH}';`;
      const source = await (built ??= bundleEngine());
      const fileName = `assets/engine-${hash('sha256', source).slice(0, 8)}.js`;
      this.emitFile({ type: 'asset', fileName, source });
      return `export default '${fileName}';`;
    },
  };
}

async function bundleEngine(): Promise<string> {
  const result = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [compiledTypeScript()],
    resolve: { alias: { '@duckdb/duckdb-wasm/blocking': DUCKDB_BINDINGS } },
    build: {
      write: false,
      // DuckDB's glue has eval in the code that loads extensions, which never runs here.
      rolldownOptions: { checks: { eval: false, bundlerTimings: false } },
      lib: {
        entry: resolve(import.meta.dirname, '../../src/engine/worker.ts'),
        formats: ['iife'],
        name: 'engine',
      },
    },
  });
  const [bundle] = [result].flat();
  if (!bundle || !('output' in bundle)) throw new Error('The engine was not bundled');
  return bundle.output[0].code;
}
