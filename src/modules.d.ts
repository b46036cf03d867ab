// Modules that scripts/vite makes, and those of Monaco that come without types.

declare module '*.ts?compiled' {
  const compiled: import('./protocol/compiled-module.ts').CompiledModule;
  export default compiled;
}

declare module 'virtual:engine-url' {
  const url: string;
  export default url;
}

declare module 'virtual:udf-typings' {
  const files: Record<string, string>;
  export default files;
}

declare module 'monaco-editor/languages/features/typescript/lib/typescriptServices' {
  export const typescript: typeof import('typescript');
}
