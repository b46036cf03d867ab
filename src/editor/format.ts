import type { Span } from '../protocol/problem.ts';

/** The text, laid out. Text that cannot be parsed comes back as it is. The formatters load on first use. */
export async function formatted(file: Span['file'], text: string): Promise<string> {
  if (file === 'sql') return (await import('./format-sql.ts')).formatSql(text);
  const [{ format }, babel, estree] = await Promise.all([
    import('prettier/standalone'),
    import('prettier/plugins/babel'),
    import('prettier/plugins/estree'),
  ]);
  return format(text, {
    parser: 'babel-ts',
    plugins: [babel.default, estree.default],
    singleQuote: true,
    printWidth: 66,
  }).catch(() => text);
}
