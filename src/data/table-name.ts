/** Words that a table cannot be called without quotes, among those that files are often called. */
const RESERVED = new Set(
  `all analyze and any array as asc both case cast check column create default desc describe distinct do else end except
   false fetch for foreign from full group having in inner into is join left like limit map natural not null offset on
   only or order outer pivot primary references right select show some struct table then to true union unique using
   values when where window with reject_errors reject_scans`.split(/\s+/),
);

/** `My Sales.csv` gives `my_sales`. The name never needs quotes in SQL. */
export function tableNameFor(fileName: string): string {
  const name = fileName
    .normalize('NFC')
    .toLowerCase()
    .replace(/\.(gz|bz2)$/, '')
    .replace(/\.[a-z]\w*$/, '')
    .replaceAll(/[^\p{L}\p{M}\p{N}]+/gu, '_')
    .replaceAll(/^_|_$/g, '');
  if (name === '') return 'data';
  if (/^\d/.test(name)) return `t_${name}`;
  return RESERVED.has(name) ? `${name}_data` : name;
}

/** The name, or else the first of `name_2`, `name_3`, … that is free. */
export function freeName(name: string, taken: readonly string[]): string {
  let candidate = name;
  for (let number = 2; taken.includes(candidate); number++) candidate = `${name}_${number}`;
  return candidate;
}
