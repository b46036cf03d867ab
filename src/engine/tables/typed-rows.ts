import { quoteName } from '../../sql/quote.ts';
import type { Field } from '../../udf/data-type.ts';
import { Appender } from '../duckdb/appender.ts';
import { storageType, typeSql } from '../duckdb/type-sql.ts';
import type { Reading } from './reading.ts';

/** A column or a field that a JavaScript library reads, and how to turn what it gives into a value of its type. */
export interface Decoded extends Field {
  readonly decode: (raw: unknown) => unknown;
}

export type Shape = Omit<Decoded, 'name'>;

export function present(decode: (raw: never) => unknown): Decoded['decode'] {
  return (raw) => (raw === null || raw === undefined ? null : decode(raw as never));
}

/** A struct whose fields each take their value from the whole of a raw one. */
export function structOf(fields: readonly Decoded[]): Shape {
  return {
    type: { kind: 'struct', fields },
    decode: present((raw) =>
      Object.fromEntries(fields.map(({ name, decode }) => [name, decode(raw)])),
    ),
  };
}

/** Creates the table, and fills it with batches of raw rows. Each column decodes its cell from the whole row. */
export async function storeRows(
  { duck, connection, file, table }: Reading,
  columns: readonly Decoded[],
  batches: AsyncIterable<readonly unknown[]> | Iterable<readonly unknown[]>,
): Promise<void> {
  await connection.execute(
    `CREATE TABLE ${table} (${columns.map(({ name, type }) => `${quoteName(name)} ${typeSql(storageType(type))}`).join()})`,
  );
  await Appender.fill(duck, connection, file.table, async (appender) => {
    for await (const rows of batches)
      await appender.addRows(columns, rows.length, (row, column) =>
        columns[column]!.decode(rows[row]),
      );
  });
}
