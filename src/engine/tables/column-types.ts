import { quoteName, quoteString } from '../../sql/quote.ts';
import { columnsOf } from './describe.ts';
import type { Reading } from './reading.ts';

// DuckDB's sniffer picks a type that most values can be cast to, and guesses where a spelling is
// ambiguous. Here a column gets a type only if every value has it beyond doubt, so nothing is lost.

interface Spelling {
  /** What every value must look like. */
  readonly pattern: string;
  /** SQL that gives the value of such text, or NULL. */
  readonly value: (text: string) => string;
  /** If the column also fits a spelling with the same `rival` but other values, it stays text. */
  readonly rival?: 'number' | 'date';
}

const cast =
  (type: string, clean: (text: string) => string = (text) => text) =>
  (text: string) =>
    `TRY_CAST(${clean(text)} AS ${type})`;

/** No leading zeros, which mark a code and not a number. */
const WHOLE = String.raw`[+-]?(0|[1-9]\d*)`;

function numberSpellings(point: string, group: string): Spelling[] {
  const whole = String.raw`(${WHOLE}|[+-]?[1-9]\d{0,2}([${group}]\d{3})+)`;
  const clean = (text: string): string =>
    `replace(translate(${text}, ${quoteString(group)}, ''), '${point}', '.')`;
  // Sixteen digits without a fraction are an id, which a double would round.
  const double = (text: string): string =>
    `if(regexp_full_match(${text}, '[+-]?\\d{16,}'), NULL, ${cast('DOUBLE', clean)(text)})`;
  return [
    ...['INTEGER', 'BIGINT'].map((type): Spelling => ({
      pattern: whole,
      value: cast(type, clean),
      rival: 'number',
    })),
    {
      pattern: String.raw`(${whole}([${point}]\d*)?|[+-]?[${point}]\d+)([eE][+-]?\d+)?`,
      value: double,
      rival: 'number',
    },
  ];
}

function dateSpellings(pattern: string, formats: readonly string[]): Spelling[] {
  const parse = (suffixes: readonly string[]) => (text: string) =>
    `try_strptime(${text}, [${formats.flatMap((format) => suffixes.map((suffix) => `'${format}${suffix}'`)).join()}])`;
  return [
    { pattern, value: (text) => `${parse([''])(text)}::DATE`, rival: 'date' },
    {
      pattern: String.raw`${pattern}( \d\d?:\d\d(:\d\d)?( [AP]M)?)?`,
      value: parse(['', ' %H:%M', ' %H:%M:%S', ' %I:%M %p', ' %I:%M:%S %p']),
      rival: 'date',
    },
  ];
}

const NUMERIC_DATE = String.raw`\d\d?[/.-]\d\d?[/.-]\d{4}`;
const YEAR_FIRST = String.raw`\d{4}[/-]\d\d?[/-]\d\d?`;
const SPACES = " \u00A0\u202F'";

/** The first that fits is taken. */
const SPELLINGS: readonly Spelling[] = [
  { pattern: WHOLE, value: cast('INTEGER') },
  { pattern: WHOLE, value: cast('BIGINT') },
  { pattern: '(?i)true|false', value: cast('BOOLEAN') },
  { pattern: YEAR_FIRST, value: cast('DATE') },
  {
    pattern: String.raw`${YEAR_FIRST}([ T]\d\d?:\d\d(:\d\d(\.\d{1,6})?(Z|[+-]\d\d(:?\d\d)?)?)?)?`,
    value: (text) => `${cast('TIMESTAMPTZ')(text)}::TIMESTAMP`,
  },
  ...numberSpellings('.', `,${SPACES}`),
  ...numberSpellings(',', `.${SPACES}`),
  ...dateSpellings(NUMERIC_DATE, ['%d/%m/%Y', '%d.%m.%Y', '%d-%m-%Y']),
  ...dateSpellings(String.raw`\d\d?[/-]\d\d?[/-]\d{4}`, ['%m/%d/%Y', '%m-%d-%Y']),
  ...dateSpellings(String.raw`(\d\d?[ -]\pL{3,9}[ -]|\pL{3,9} \d\d?,? )\d{4}`, [
    '%d %b %Y',
    '%d %B %Y',
    '%d-%b-%Y',
    '%b %d, %Y',
    '%B %d, %Y',
    '%b %d %Y',
  ]),
];

/** Gives each text column of a new table its type. It returns a note for each that was ambiguous. */
export async function settleTypes(
  { connection, table }: Reading,
  delimiter: string,
): Promise<string[]> {
  const notes: string[] = [];
  const selections: string[] = [];

  for (const { name } of await columnsOf(connection, `FROM ${table}`)) {
    const text = `nullif(trim(${quoteName(name)}), '')`;
    const firstWhere = async (condition: string): Promise<string | undefined> =>
      (
        await connection.rows(
          `SELECT ${text} FROM ${table} WHERE ${text} IS NOT NULL AND (${condition}) LIMIT 1`,
        )
      )[0]?.[0] ?? undefined;
    const example = await firstWhere('true');

    async function firstFitting(spellings: readonly Spelling[]): Promise<Spelling | undefined> {
      for (const spelling of spellings) {
        if (example === undefined || !looksLike(spelling, example)) continue;
        const misfit = await firstWhere(
          `NOT regexp_full_match(${text}, ${quoteString(spelling.pattern)}) OR ${spelling.value(text)} IS NULL`,
        );
        if (misfit === undefined) return spelling;
      }
      return undefined;
    }

    let spelling = await firstFitting(SPELLINGS);
    // With commas or tabs between cells, 1.234 is the usual way to write a fraction.
    if (
      spelling?.rival &&
      !(
        spelling.rival === 'number' &&
        delimiter !== ';' &&
        !(await firstWhere(`contains(${text}, ',')`))
      )
    ) {
      const chosen = spelling;
      for (const other of SPELLINGS.filter(
        (candidate) => candidate !== chosen && candidate.rival === chosen.rival,
      )) {
        const doubtful =
          (await firstFitting([other])) &&
          (await firstWhere(`${chosen.value(text)} <> ${other.value(text)}`));
        if (!doubtful) continue;
        notes.push(ambiguity(name, doubtful, chosen.rival!));
        spelling = undefined;
        break;
      }
    }
    selections.push(`${spelling ? spelling.value(text) : quoteName(name)} AS ${quoteName(name)}`);
  }

  await connection.execute(
    `CREATE OR REPLACE TABLE ${table} AS SELECT ${selections.join()} FROM ${table}`,
  );
  return notes;
}

function looksLike({ pattern }: Spelling, text: string): boolean {
  return new RegExp(`^(${pattern.replace('(?i)', '').replaceAll('\\pL', '\\p{L}')})$`, 'iu').test(
    text,
  );
}

function ambiguity(column: string, value: string, kind: 'number' | 'date'): string {
  const [cause, fix] =
    kind === 'date'
      ? [
          'the day or the month could come first',
          `strptime(${quoteName(column)}, '%d/%m/%Y') or '%m/%d/%Y'`,
        ]
      : ['the mark could start a fraction or separate thousands', `CAST(replace(…) AS DOUBLE)`];
  return `The column ${column} stays text: in "${value}" ${cause}. Convert it with ${fix}.`;
}
