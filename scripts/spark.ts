import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const PREFIX = resolve(import.meta.dirname, '../node_modules/.cache/spark');

/** The settings under which spark-sql and javac run: those of SPARK_HOME, or of a Spark that this installs. */
export function sparkEnvironment(): NodeJS.ProcessEnv & { SPARK_HOME: string } {
  const { SPARK_HOME, PATH } = process.env;
  const onLoopback = {
    ...process.env,
    SPARK_LOCAL_IP: '127.0.0.1',
    SPARK_LOCAL_HOSTNAME: 'localhost',
    LC_ALL: 'C.UTF-8',
  };
  if (SPARK_HOME) return { ...onLoopback, SPARK_HOME };

  const home = `${PREFIX}/lib/python3.12/site-packages/pyspark`;
  if (!existsSync(home)) {
    if (spawnSync('micromamba', ['--version']).error)
      throw new Error(
        'Set SPARK_HOME to a Spark 3.5, or install micromamba so that one can be fetched.',
      );
    execFileSync(
      'micromamba',
      [
        'create',
        '-qy',
        '-p',
        PREFIX,
        '--override-channels',
        '-c',
        'conda-forge',
        'pyspark=3.5.5',
        'openjdk=17',
        'python=3.12',
      ],
      { stdio: 'inherit' },
    );
  }
  return {
    ...onLoopback,
    SPARK_HOME: home,
    JAVA_HOME: `${PREFIX}/lib/jvm`,
    PATH: `${PATH}:${PREFIX}/bin`,
  };
}
