import { quoteName, quoteString } from '../../sql/quote.ts';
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
  readonly point?: string;
}

const cast =
  (type: string, clean: (text: string) => string = (text) => text) =>
  (text: string) =>
    `TRY_CAST(${clean(text)} AS ${type})`;

/** No leading zeros, which mark a code and not a number. */
const WHOLE = String.raw`[+-]?(0|[1-9]\d*)`;

function numberSpellings(point: string, group: string): Spelling[] {
  const whole = String.raw`(${WHOLE}|[+-]?[1-9]\d{0,2}([${group}]\d{3})+)`;
  const clean = (text: string): string => {
    const cleaned = `replace(translate(${text}, ${quoteString(group)}, ''), '${point}', '.')`;
    return point === '.' ? `if(TRY_CAST(${text} AS DOUBLE) IS NULL, ${cleaned}, ${text})` : cleaned;
  };
  // Sixteen digits without a fraction are an id, which a double would round.
  const double = (text: string): string =>
    `if(strlen(${text}) > 15 AND regexp_full_match(${text}, '[+-]?\\d{16,}'), NULL, ${cast('DOUBLE', clean)(text)})`;
  return [
    ...['INTEGER', 'BIGINT'].map((type): Spelling => ({
      pattern: whole,
      value: cast(type, clean),
      rival: 'number',
      point,
    })),
    {
      pattern: String.raw`(${whole}([${point}]\d*)?|[+-]?[${point}]\d+)([eE][+-]?\d+)?`,
      value: double,
      rival: 'number',
      point,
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

/** How people and programs write that a number or a date is missing. */
const MISSING = ['', 'NA', 'N/A', 'n/a', 'NULL', 'null', '\\N', '#N/A'].map(quoteString).join();

/** SQL for text without its padding, or NULL where it says that a value is missing. */
export function presentText(text: string): string {
  return `if(trim(${text}) IN (${MISSING}), NULL, trim(${text}))`;
}

export interface SettledColumn {
  readonly name: string;
  /** The SQL that gives its typed values. */
  readonly value: string;
  readonly isEmpty: boolean;
  /** For a column that is not text: whether its name looks like one of its values. */
  readonly nameIsValue?: boolean;
  /** The decimal mark that its numbers prove the file to have. */
  readonly point?: string;
  /** It can be read in two ways. */
  readonly isDoubtful?: boolean;
  /** Why it stays text, when it might have been expected not to. */
  readonly note?: string;
}

/** Finds the type of a column of text. `point` is the file's decimal mark, if that is known. */
export async function settleColumn(
  { connection, table }: Reading,
  name: string,
  delimiter: string,
  point?: string,
): Promise<SettledColumn> {
  const raw = quoteName(name);
  // Trimming is slow, and every test below would repeat it.
  const isTidy =
    (
      await connection.rows(
        `FROM ${table} WHERE ${raw} <> trim(${raw}) OR ${raw} IN (${MISSING}) LIMIT 1`,
      )
    ).length === 0;
  const text = isTidy ? raw : presentText(raw);
  const firstWhere = async (condition: string, shown = text): Promise<string | undefined> =>
    (
      await connection.rows(
        `SELECT ${shown} FROM ${table} WHERE ${shown} IS NOT NULL AND (${condition}) LIMIT 1`,
      )
    )[0]?.[0] ?? undefined;
  const misfitOf = ({ pattern, value }: Spelling): Promise<string | undefined> =>
    firstWhere(`NOT regexp_full_match(${text}, ${quoteString(pattern)}) OR ${value(text)} IS NULL`);

  const showsPoint = async (spelling: Spelling): Promise<boolean> =>
    spelling.point !== undefined &&
    (await firstWhere(`regexp_matches(${text}, '[.,]')`)) !== undefined;

  const example = await firstWhere('true');
  const candidates = SPELLINGS.filter(
    (spelling) =>
      example !== undefined &&
      looksLike(spelling, example) &&
      (!point || (spelling.point ?? point) === point),
  );
  let note: string | undefined;
  for (const spelling of candidates) {
    const misfit = await misfitOf(spelling);
    if (misfit !== undefined) {
      // A code with leading zeros is text on purpose.
      note = /^0\d/.test(misfit)
        ? undefined
        : `The column ${name} stays text, because of values such as "${misfit.slice(0, 40)}".`;
      continue;
    }
    const settled = {
      name,
      value: spelling.value(text),
      isEmpty: false,
      nameIsValue: SPELLINGS.some((any) => looksLike(any, name)),
    };
    for (const rival of candidates.slice(candidates.indexOf(spelling) + 1)) {
      if (!spelling.rival || rival.rival !== spelling.rival) continue;
      const doubtful =
        (await misfitOf(rival)) === undefined &&
        (await firstWhere(`${spelling.value(text)} <> ${rival.value(text)}`));
      if (!doubtful) continue;
      // Unless semicolons hint otherwise, 1.234 is the usual way to write a fraction.
      if (spelling.point === '.' && delimiter !== ';' && !doubtful.includes(','))
        return { ...settled, isDoubtful: true };
      return {
        name,
        value: raw,
        isEmpty: false,
        isDoubtful: true,
        note: ambiguity(name, doubtful, spelling.rival),
      };
    }
    return { ...settled, point: (await showsPoint(spelling)) ? spelling.point : undefined };
  }

  // A space before every value belongs to the separator.
  const isSpaced = (await firstWhere(`NOT starts_with(${raw}, ' ')`, raw)) === undefined;
  const isEmpty = isSpaced && example === undefined;
  return { name, note, isEmpty, value: isSpaced ? `nullif(${raw}[2:], '')` : raw };
}

function looksLike({ pattern }: Spelling, text: string): boolean {
  return new RegExp(`^(${pattern.replace('(?i)', '').replaceAll('\\pL', '\\p{L}')})$`, 'iu').test(
    text,
  );
}

function ambiguity(column: string, value: string, kind: 'number' | 'date'): string {
  const cause =
    kind === 'date'
      ? 'the day or the month could come first'
      : 'the mark could start a fraction or separate thousands';
  return `The column ${column} stays text: in "${value}" ${cause}. Choose its type under Edit columns.`;
}
