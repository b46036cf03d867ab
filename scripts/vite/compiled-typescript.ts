import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { compile } from '../../src/compiler/compile.ts';

const SUFFIX = '.ts?compiled';

/**
 * `import lower from './lower.ts?compiled'` gives what the playground's own compiler makes of that
 * file. Examples and shipped functions then run without waiting for TypeScript to load.
 */
export function compiledTypeScript(): Plugin {
  const prefix = '\0compiled:';
  return {
    name: 'compiled-typescript',
    enforce: 'pre',
    async resolveId(source, importer) {
      if (!source.endsWith(SUFFIX)) return null;
      const resolved = await this.resolve(source.replace('?compiled', ''), importer);
      return resolved && `${prefix}${resolved.id}.js`;
    },
    load(id) {
      if (!id.startsWith(prefix)) return null;
      const path = id.slice(prefix.length, -'.js'.length);
      this.addWatchFile(path);
      const compilation = compile(readFileSync(path, 'utf8'));
      if ('errors' in compilation) this.error(`${path}: ${compilation.errors[0]?.message}`);
      return `export default ${JSON.stringify(compilation.module)};`;
    },
  };
}
