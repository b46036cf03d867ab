import type { Answers, Filter, Questions } from '../../protocol/questions.ts';
import { quoteString } from '../../sql/quote.ts';
import { kindOf } from '../duckdb/cell-text.ts';
import type { DuckField } from '../duckdb/duck-type.ts';
import { typeSql } from '../duckdb/type-sql.ts';
import type { Subject } from './relation.ts';

/** A result, sorted and filtered. Equal rows keep their order, and NULL comes last. */
export async function answerView(
  { session, results }: Subject,
  { result, sort, filter }: Questions['view'],
): Promise<Answers['view']> {
  const { own } = session.database;
  const base = results.get(result);
  const where = filter ? conditionOf(filter, base.rows.columns) : 'true';
  const order = sort ? `c${sort.column} ${sort.descending ? 'DESC' : 'ASC'} NULLS LAST,` : '';
  return results.keepView(
    base,
    await own.query(
      `FROM ${await results.tableOf(base, own)} WHERE ${where} ORDER BY ${order} rowid ASC`,
    ),
  );
}

function conditionOf({ column, text }: Filter, columns: readonly DuckField[]): string {
  const [, operator, operand = ''] = /^\s*(<=|>=|!=|<>|=|<|>)\s*(.*?)\s*$/s.exec(text) ?? [];
  const tests = columns.map(({ type }, index) => {
    const cell = `c${index}`;
    if (!operator) return `contains(lower(${cell}::VARCHAR), lower(${quoteString(text)}))`;
    if (operand === 'NULL' && operator === '=') return `${cell} IS NULL`;
    if (operand === 'NULL') return `${cell} IS NOT NULL`;
    const literal = quoteString(operand === "''" ? '' : operand);
    const kind = kindOf(type);
    // A number is compared as it was typed, and not after rounding it to the column's type.
    if (kind === 'number')
      return /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(operand)
        ? `${cell} ${operator} ${operand}`
        : 'false';
    if (kind === 'time') return `${cell} ${operator} TRY_CAST(${literal} AS ${typeSql(type)})`;
    // Across all columns, `> 5` is about the numbers.
    const isAboutNumbers =
      column === undefined && /^[<>]=?$/.test(operator) && /^-?\d/.test(operand);
    return isAboutNumbers ? 'false' : `${cell}::VARCHAR ${operator} ${literal}`;
  });
  return column === undefined ? tests.join(' OR ') : tests[column]!;
}
