import { duckdb, formatDialect } from 'sql-formatter';
import { splitScript } from '../sql/script.ts';
import { isWord, tokenize } from '../sql/tokens.ts';

/** Formats each statement, but keeps any that the formatter would change in more than its spacing. */
export function formatSql(sql: string): string {
  let result = '';
  let position = 0;
  for (const { start, end, tokens } of splitScript(sql)) {
    const text = sql.slice(start, end);
    // The formatter knows neither COMPILE nor Hive's types, whose brackets it takes for comparisons.
    const isHive =
      isWord(tokens[0], 'compile', 'add') ||
      /\b(array|map|struct)\s*</i.test(
        tokens.map((token) => (token.kind === 'string' ? '' : token.text)).join(' '),
      );
    result += sql.slice(position, start) + (isHive ? text : formatStatement(text));
    position = end;
  }
  return result + sql.slice(position);
}

function formatStatement(text: string): string {
  try {
    const tidy = formatDialect(text, { dialect: duckdb, expressionWidth: 48 });
    const tokensOf = (sql: string): string =>
      JSON.stringify(tokenize(sql).map((token) => token.text));
    return tokensOf(tidy) === tokensOf(text) ? tidy : text;
  } catch {
    return text;
  }
}
