// The only two ways in which text enters SQL that the playground writes.

export function quoteName(name: string): string {
  return `"${name.replaceAll('\0', '\uFFFD').replaceAll('"', '""')}"`;
}

export function quoteString(text: string): string {
  // SQL reaches DuckDB as a C string, which a NUL would end.
  const parts = text.split('\0').map((part) => `'${part.replaceAll("'", "''")}'`);
  return parts.length === 1 ? parts[0]! : `(${parts.join(' || chr(0) || ')})`;
}
