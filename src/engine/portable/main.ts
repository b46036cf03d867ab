import 'temporal-polyfill/global';
import { messageOf } from '../../protocol/problem.ts';
import type { Job } from './job.ts';
import { openTransform } from './transform.ts';

// The program in an exported script. The script declares JOB before it, and Node gives it require.
declare const JOB: Job;
declare const require: (name: 'node:fs') => typeof import('node:fs');

/** The last line is held back until the input ends, because a table function closes after it. */
async function* linesOf(
  input: AsyncIterable<string>,
): AsyncGenerator<{ lines: string[]; isLast: boolean }> {
  let rest = '';
  for await (const text of input) {
    rest += text;
    const end =
      text.includes('\n') || rest.endsWith('\n', rest.length - text.length)
        ? rest.lastIndexOf('\n', rest.length - 2)
        : -1;
    if (end < 0) continue;
    yield { lines: rest.slice(0, end).split('\n'), isLast: false };
    rest = rest.slice(end + 1);
  }
  if (rest !== '') yield { lines: [rest.replace(/\n$/, '')], isLast: true };
}

async function main(): Promise<void> {
  const transform = openTransform(
    JOB,
    { readFile: (name) => require('node:fs').readFileSync(name, 'utf8') },
    console.error,
  );
  for await (const { lines, isLast } of linesOf(process.stdin.setEncoding('utf8'))) {
    const output = lines.flatMap((line) => transform.line(line, isLast)).map((line) => `${line}\n`);
    await new Promise((resolve) => process.stdout.write(output.join(''), resolve));
  }
  transform.close();
}

main().catch((error: unknown) => {
  console.error(`${JOB.name} failed: ${messageOf(error)}`);
  process.exit(1);
});
