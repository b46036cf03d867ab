/** SQL that lists the tables, or that names one in a way which cannot be seen in its text. */
const SEES_ALL_TABLES =
  /\b(show\s+(all|tables)|show_tables\w*|information_schema|duckdb_(tables|columns)|sqlite_(master|schema)|pg_(class|tables)|query(_table)?\s*\()/i;

/** Whether running this SQL may need the table. Table names hold only letters, digits and `_`. */
export function mayUseTable(sql: string, table: string): boolean {
  return (
    SEES_ALL_TABLES.test(sql) ||
    new RegExp(`(?<![\\p{L}\\p{N}_])${table}(?![\\p{L}\\p{N}_])`, 'iu').test(sql)
  );
}
