import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import ts from 'typescript';
import type { Plugin } from 'vite';

const ID = 'virtual:udf-typings';
const ROOT = resolve(import.meta.dirname, '../..');
const INDEX = resolve(ROOT, 'src/udf/index.ts');
const TEMPORAL = resolve(ROOT, 'node_modules/temporal-spec/global.d.ts');

/** `virtual:udf-typings` holds what the editor knows of 'udf', generated from src/udf, by file path. */
export function udfTypings(): Plugin {
  return {
    name: 'udf-typings',
    resolveId: (source) => (source === ID ? `\0${ID}` : null),
    load(id) {
      if (id !== `\0${ID}`) return null;
      const program = ts.createProgram([INDEX, TEMPORAL], {
        target: ts.ScriptTarget.ESNext,
        module: ts.ModuleKind.Preserve,
        types: [],
        strict: true,
        declaration: true,
        emitDeclarationOnly: true,
        allowImportingTsExtensions: true,
        stripInternal: true,
      });
      const files: Record<string, string> = { 'temporal.d.ts': readFileSync(TEMPORAL, 'utf8') };
      program.emit(undefined, (path, text) => {
        files[`node_modules/udf/${basename(path)}`] = text.replaceAll(/(from '[^']+)\.ts'/g, "$1'");
        this.addWatchFile(path.replace(/\.d\.ts$/, '.ts'));
      });
      const checker = program.getTypeChecker();
      const exported = checker
        .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(INDEX)!)!)
        .map((symbol) => {
          const { flags } =
            symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
          return flags & ts.SymbolFlags.Value ? symbol.name : `type ${symbol.name}`;
        });
      return `export default ${JSON.stringify(files)}; export const exported = ${JSON.stringify(exported)};`;
    },
  };
}
