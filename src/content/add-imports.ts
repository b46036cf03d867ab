import type { TextRange } from '../protocol/compiled-module.ts';

const UDF_IMPORT = /import\s*(?:type\s*)?\{([^}]*)\}\s*from\s*['"]udf['"]/g;

export function importedNames(source: string): string[] {
  return Array.from(source.matchAll(UDF_IMPORT)).flatMap(
    ([, list]) => list!.match(/\w+(?=\s*(,|$))/g) ?? [],
  );
}

/** The edit that imports what is missing of these, each written as `UDF` or `type int`. */
export function importEdit(
  source: string,
  wanted: readonly string[],
): TextRange & { text: string } {
  const present = importedNames(source);
  const missing = [...new Set(wanted)].filter(
    (name) => !present.includes(name.replace('type ', '')),
  );
  const statement = Array.from(source.matchAll(UDF_IMPORT)).find(
    ([text, list]) => !/^import\s*type/.test(text) && list!.trim() !== '',
  );
  if (missing.length === 0) return { start: 0, end: 0, text: '' };
  if (!statement)
    return { start: 0, end: 0, text: `import { ${missing.join(', ')} } from 'udf';\n` };

  const list = statement[1]!;
  const end = statement.index + statement[0].indexOf('{') + 1 + list.replace(/,?\s*$/, '').length;
  return { start: end, end, text: `,${list.includes('\n') ? '\n  ' : ' '}${missing.join(', ')}` };
}
