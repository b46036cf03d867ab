import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sparkEnvironment } from '../scripts/spark.ts';

export const env = sparkEnvironment();

const SETTINGS = [
  'spark.ui.enabled=false',
  'spark.driver.bindAddress=127.0.0.1',
  'spark.sql.session.timeZone=UTC',
  'spark.sql.shuffle.partitions=1',
];

export function runSpark(cwd: string, sql: string): string {
  writeFileSync(join(cwd, 'script.sql'), sql);
  const args = [
    '--master',
    'local[1]',
    ...SETTINGS.flatMap((setting) => ['--conf', setting]),
    '-S',
    '-f',
    'script.sql',
  ];
  return execFileSync(join(env.SPARK_HOME, 'bin/spark-sql'), args, {
    cwd,
    env,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 2 ** 28,
  });
}
