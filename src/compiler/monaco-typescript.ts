// In the browser, 'typescript' is an alias of this file, so that the site ships Monaco's copy alone.
export { typescript as default } from 'monaco-editor/languages/features/typescript/lib/typescriptServices';
