import { quoteString } from '../../sql/quote.ts';

// DuckDB sees a table or an aggregate function as a scalar one. The rewriter adds arguments after
// the user's, and the last of them says what it did.

/** `f(x, y, isLastRow, leftColumns, form)` gives the rows as an array of structs. */
export interface TableForm {
  readonly kind: 'table';
  readonly aliases: readonly string[];
  /** A row that forwards nothing gives one row of NULLs. */
  readonly outer: boolean;
}

/** `f(list of the group's rows, literal arguments…, form)`. Several arguments make a struct in each row. */
export interface AggregateForm {
  readonly kind: 'aggregate';
  readonly arity: number;
  /** The positions of the arguments that are passed again, so that `init` can see their values. */
  readonly literals: readonly number[];
  readonly isWindow: boolean;
}

export type CallForm = TableForm | AggregateForm;

const MARK = 'udf:form:';

export function formSql(form: CallForm): string {
  return quoteString(MARK + JSON.stringify(form));
}

export function readForm(lastArgument: unknown): CallForm | undefined {
  return typeof lastArgument === 'string' && lastArgument.startsWith(MARK)
    ? (JSON.parse(lastArgument.slice(MARK.length)) as CallForm)
    : undefined;
}
