import { monaco } from './monaco.ts';

/** Colours the editors from the page's design tokens, as they are now. */
export function applyEditorTheme(isDark: boolean): void {
  const style = getComputedStyle(document.documentElement);
  const color = (token: string): string =>
    style
      .getPropertyValue(`--${token}`)
      .trim()
      .replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  const rules = {
    '': 'text',
    keyword: 'code-keyword',
    string: 'code-string',
    regexp: 'code-string',
    number: 'code-number',
    type: 'code-type',
    comment: 'code-comment',
  };
  monaco.editor.defineTheme('playground', {
    base: isDark ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries(rules).map(([token, name]) => ({ token, foreground: color(name) })),
    colors: {
      'editor.background': color('surface'),
      'editor.foreground': color('text'),
      'editor.lineHighlightBackground': color('surface-sunken'),
      'editor.selectionBackground': color('selection'),
      'editorLineNumber.foreground': color('text-faint'),
      'editorLineNumber.activeForeground': color('text'),
      'editorWidget.background': color('surface-raised'),
      'editorWidget.border': color('border-strong'),
      'editorIndentGuide.background1': color('border'),
      'editorError.foreground': color('danger'),
      'editorWarning.foreground': color('warning'),
      'editorInfo.foreground': color('accent'),
      focusBorder: color('accent'),
    },
  });
  monaco.editor.setTheme('playground');
}
