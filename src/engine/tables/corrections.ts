import type { Column, ColumnChoice } from '../../protocol/imports.ts';
import { quoteName } from '../../sql/quote.ts';
import { uniqueNames } from '../unique-names.ts';
import { ValueError } from '../value-error.ts';
import { presentText } from './column-types.ts';
import type { Reading } from './reading.ts';

const whole = (type: string) => (text: string) =>
  `if(regexp_full_match(${text}, '[+-]?\\d+(\\.0*)?'), TRY_CAST(${text} AS ${type}), NULL)`;

const date = (first: string, second: string) => (text: string) =>
  `try_strptime(translate(${text}, '.-', '//'), ['${first}/${second}/%y', '${first}/${second}/%Y'])::DATE`;

/** SQL that reads text as each choice, or gives NULL. None of them rounds. */
const READINGS: Record<Exclude<ColumnChoice, 'string'>, (text: string) => string> = {
  int: whole('INTEGER'),
  bigint: whole('BIGINT'),
  double: (text) => `TRY_CAST(regexp_replace(${text}, ',(\\d{3})', '\\1', 'g') AS DOUBLE)`,
  'double, decimal comma': (text) =>
    `TRY_CAST(replace(regexp_replace(${text}, '\\.(\\d{3})', '\\1', 'g'), ',', '.') AS DOUBLE)`,
  boolean: (text) => `TRY_CAST(${text} AS BOOLEAN)`,
  date: (text) => `TRY_CAST(${text} AS DATE)`,
  'date, day first': date('%d', '%m'),
  'date, month first': date('%m', '%d'),
  timestamp: (text) => `TRY_CAST(${text} AS TIMESTAMPTZ)::TIMESTAMP`,
};

/** Renames and retypes columns as the user asked. A value that would be lost refuses the whole change. */
export async function applyCorrections(
  { connection, table, options }: Reading,
  detected: readonly Column[],
): Promise<void> {
  const corrections = detected.map(({ name }) =>
    options.columns?.find((correction) => correction.detected === name),
  );
  const names = uniqueNames(
    detected.map(({ name }, index) => corrections[index]?.name.trim() || name),
  );
  const selections: string[] = [];
  for (const [index, { name }] of detected.entries()) {
    const choice = corrections[index]?.type;
    let value = choice ? `${quoteName(name)}::VARCHAR` : quoteName(name);
    if (choice && choice !== 'string') {
      const text = presentText(value);
      value = READINGS[choice](text);
      const [[misfit] = []] = await connection.rows(
        `SELECT left(${text}, 40) FROM ${table} WHERE ${text} IS NOT NULL AND ${value} IS NULL LIMIT 1`,
      );
      if (misfit)
        throw new ValueError(
          `The column ${name} cannot be read as ${choice}: it holds "${misfit}".`,
        );
    }
    selections.push(`${value} AS ${quoteName(names[index]!)}`);
  }
  await connection.execute(
    `CREATE OR REPLACE TABLE ${table} AS SELECT ${selections.join()} FROM ${table}`,
  );
}
