import type { Plugin } from 'vite';

/**
 * Monaco names its stock workers as a fallback, and Vite would bundle them. The playground gives it
 * workers of its own, so that would ship TypeScript twice.
 */
export function withoutStockMonacoWorkers(): Plugin {
  return {
    name: 'without-stock-monaco-workers',
    enforce: 'pre',
    transform: {
      filter: { id: /monaco-editor.*(workerManager|editorWorkerService)\.js$/ },
      handler: (code) => ({
        code: code.replace(/new URL\('[^']+\.js', import\.meta\.url\)/, "''"),
        map: null,
      }),
    },
  };
}
