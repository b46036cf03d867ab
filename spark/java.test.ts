import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { env } from './run-spark.ts';

// Spark ships Hive 2.3.9's classes. No package here has Drill's.
test("the lessons' Java for Hive compiles against Hive", () => {
  const sources = readdirSync('src/content/lessons', { recursive: true })
    .map((path) => join('src/content/lessons', path))
    .filter(
      (path) => path.endsWith('.java') && !readFileSync(path, 'utf8').includes('org.apache.drill'),
    );
  const classes = mkdtempSync(join(tmpdir(), 'udf-java-'));
  execFileSync(
    'javac',
    ['-proc:none', '-d', classes, '-cp', `${env.SPARK_HOME}/jars/*`, ...sources],
    { env, stdio: 'pipe' },
  );

  expect(readdirSync(classes)).toContain('Readable.class');
  rmSync(classes, { recursive: true });
});
