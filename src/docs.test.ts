import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startTestEngine } from './engine/testing/engine.ts';

const { rows } = await startTestEngine();

/** Each SQL block, with the TypeScript just before it. Its closing comments are its rows. */
const samples = readdirSync('docs')
  .filter((page) => page.endsWith('.md'))
  .flatMap((page) => {
    const blocks = readFileSync(`docs/${page}`, 'utf8').matchAll(
      /(?:```ts\n([^]*?)```\n\n)?```sql\n([^]*?)```/g,
    );
    return Array.from(blocks, ([, udfs = '', sql]) => ({ page, udfs, sql }));
  });

test.each(samples)('sample %$, in $page, gives the rows that it shows', async ({ udfs, sql }) => {
  const shown = (await rows(udfs, sql)).map(
    (row) => `-- ${row.map((cell) => cell ?? 'NULL').join(' | ')}`,
  );
  expect(shown).toEqual(sql.match(/^-- .*/gm));
});
