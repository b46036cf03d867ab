import type { DataType } from '../../udf/data-type.ts';
import type { Shuffle } from '../adapter/call-site.ts';
import { withLogicalType } from './duck-type.ts';
import type { DuckDB } from './instance.ts';
import { planReader } from './readers.ts';
import { storageType } from './type-sql.ts';
import { planWriter } from './writers.ts';

/** Sends values through a vector, so that they are checked and copied just as results are. */
export function planShuffle(duck: DuckDB, type: DataType): Shuffle {
  const openWriter = planWriter(duck, type, 'The partial result');
  const openReader = planReader(duck, storageType(type), 'value');
  return (count, send) => {
    const vector = withLogicalType(duck, type, (handle) => duck.api.create_vector(handle, 2048));
    try {
      const { write, flush } = openWriter(vector);
      send(write);
      flush?.();
      const read = openReader(vector, count);
      return Array.from({ length: count }, (_, row) => read(row));
    } finally {
      duck.api.destroy_vector(vector);
    }
  };
}
