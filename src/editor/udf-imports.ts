import { exported } from 'virtual:udf-typings';
import { importEdit, importedNames } from '../content/add-imports.ts';
import { DOCUMENTS } from './documents.ts';
import { monaco } from './monaco.ts';

/** Offers what 'udf' exports before it is imported, and imports it. Monaco's own service does not. */
export function registerUdfImports(): void {
  const document = DOCUMENTS.udfs;
  monaco.languages.registerCompletionItemProvider('typescript', {
    provideCompletionItems(model, position) {
      const { startColumn, endColumn } = model.getWordUntilPosition(position);
      const range = new monaco.Range(
        position.lineNumber,
        startColumn,
        position.lineNumber,
        endColumn,
      );
      const source = model.getValue();
      const before = source.slice(0, model.getOffsetAt(range.getStartPosition()));
      if (model !== document.model || /(\.|import\s*(type\s*)?\{[^}]*)$/.test(before))
        return { suggestions: [] };

      const present = importedNames(source);
      const suggestions = exported.flatMap((entry) => {
        const name = entry.replace('type ', '');
        if (present.includes(name)) return [];
        const edit = importEdit(source, [entry]);
        return {
          label: { label: name, description: "import from 'udf'" },
          kind:
            name === entry
              ? monaco.languages.CompletionItemKind.Class
              : monaco.languages.CompletionItemKind.Interface,
          insertText: name,
          range,
          additionalTextEdits: [{ range: document.rangeOf(edit), text: edit.text }],
        };
      });
      return { suggestions };
    },
  });
}
