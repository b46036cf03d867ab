import type { BoundArgument } from '../duckdb/bound-arguments.ts';
import { readForm, type CallForm } from '../sql/call-form.ts';
import { ValueError } from '../value-error.ts';
import type { Definition } from './call-site.ts';

/** A call as the user wrote it, found again in what the rewriter made of it. */
export interface Unwrapped {
  readonly args: readonly BoundArgument[];
  readonly form?: CallForm;
  /** How many of the vectors the call site reads. */
  readonly width: number;
  /** The columns beside a lateral view, in lower case. */
  readonly neighbours: readonly string[];
}

export function unwrap(
  name: string,
  { contract }: Definition,
  bound: readonly BoundArgument[],
): Unwrapped {
  if (contract !== 'table' && contract !== 'aggregate')
    return { args: bound, width: bound.length, neighbours: [] };
  const form = readForm(bound.at(-1)?.fold()?.value);
  if (form?.kind !== contract) {
    throw contract === 'table'
      ? new ValueError(
          `${name} is a table function, so it cannot be part of an expression or a select list with other columns.`,
          `Write SELECT ${name}(…) AS (a, b) FROM t, or FROM t LATERAL VIEW ${name}(…) v AS a, b.`,
        )
      : new ValueError(`${name} is an aggregate function, so it must be called as ${name}(…).`);
  }
  if (form.kind === 'table') {
    const { type } = bound.at(-2)!;
    return {
      form,
      args: bound.slice(0, -3),
      width: bound.length - 2,
      neighbours: type.id === 'STRUCT' ? type.fields.map((field) => field.name.toLowerCase()) : [],
    };
  }

  const [rows] = bound as [BoundArgument];
  const row = rows.type.id === 'LIST' ? rows.type.element : rows.type;
  const types =
    form.arity > 1 && row.id === 'STRUCT'
      ? row.fields.map(({ type }) => type)
      : [row].slice(0, form.arity);
  const args = types.map((type, position): BoundArgument => {
    const literal = form.literals.includes(position)
      ? bound[form.literals.indexOf(position) + 1]
      : undefined;
    return { type, location: rows.location, foldable: false, fold: () => literal?.fold() };
  });
  return { form, args, width: 1, neighbours: [] };
}
