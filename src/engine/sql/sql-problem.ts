import type { Problem } from '../../protocol/problem.ts';
import type { SqlError } from '../duckdb/connection.ts';
import { sqlSpan, type PreparedText } from './prepared-text.ts';

const TITLES = new Map([
  ['Parser', 'SQL syntax error'],
  ['Catalog', 'Unknown name'],
  ['Binder', 'The query does not fit its tables or functions'],
  ['Conversion', 'A value cannot be converted'],
]);

const JSON_HINT =
  'Use get_json_object, from_json and to_json, or write a function that calls JSON.parse.';
const TIME_ZONE_HINT =
  'Time zones are not available. Cast the value to TIMESTAMP, which is in UTC.';
const EXTENSION_HINTS = new Map([
  ['json', JSON_HINT],
  ['icu', 'Time zones and collations are not available. Timestamps are in UTC.'],
]);

/** Advice for the messages that people coming from Hive or Drill meet most. */
const HINTS: readonly (readonly [RegExp, string])[] = [
  [
    /flatten/i,
    "DuckDB's flatten joins a list of lists. For Drill's FLATTEN, which makes a row of each element, write unnest(list).",
  ],
  [
    /^Table Function with name .* does not exist|is a scalar function/,
    'Call a UDTF in a select list, or as FROM t LATERAL VIEW f(x) v AS a.',
  ],
  [/^Table with name/, 'The sidebar lists the tables. Drop a file on the page to add one.'],
  [
    /^syntax error at or near "(SELECT|CREATE|INSERT|WITH|DESCRIBE)"/i,
    'If a new statement starts here, end the one before it with a semicolon.',
  ],
  [/TIMESTAMP WITH TIME ZONE/, TIME_ZONE_HINT],
  [
    /^Scalar Function with name .* does not exist/,
    "A function of yours must be a class that extends UDF, named by @Description({ name: '…' }) or CREATE TEMPORARY FUNCTION.",
  ],
  [
    /has side effects|volatile function/,
    'Functions that are stateful, not deterministic or short-circuiting count as volatile. Compute the value in a subquery first.',
  ],
];

/** An error from DuckDB, placed and worded for the text that the user typed. */
export function sqlProblem(error: SqlError, text: PreparedText): Problem {
  const { position, kind } = error;
  const message = withoutInternalNames(error.message)
    .replace(/Did you mean "(\w+\.)?(sqlite|pg|duckdb|pragma)_\w+"\?/, '')
    .trim();
  const at =
    position === undefined
      ? text.statement
      : text.tokenAt(position, kind === 'Parser' ? 'characters' : 'bytes');
  const spans = [sqlSpan(at)];

  const extension = /(?:in|requires?) the (\w+) extension/.exec(message)?.[1];
  if (extension || /external extensions|Installing extensions/i.test(message)) {
    const name = /with name "(.*?)"/.exec(message)?.[1] ?? 'This';
    return {
      title: 'That needs a DuckDB extension',
      message: extension
        ? `${name} needs the ${extension} extension, and the playground runs without extensions.`
        : 'The playground runs without extensions.',
      hint: EXTENSION_HINTS.get(extension ?? ''),
      spans,
    };
  }
  if (kind === 'Permission') {
    return {
      title: 'No files or network',
      message: 'SQL here cannot read or write files and addresses.',
      hint: 'Drop a file onto the page to make a table of it.',
      spans,
    };
  }
  const isQuotedText =
    'kind' in at && at.kind === 'quoted' && message.startsWith('Referenced column');
  const hint = isQuotedText
    ? 'Double quotes make the name of a column. Put text in single quotes.'
    : HINTS.find(([pattern]) => pattern.test(message))?.[1];
  return { title: TITLES.get(kind) ?? 'The query failed', message, hint, spans };
}

export function withoutInternalNames(text: string): string {
  return text.replaceAll(/"udf:([\w:]+)"|udf:([\w:]+)/g, '$1$2');
}
