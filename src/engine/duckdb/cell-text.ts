import type { DuckType } from './duck-type.ts';
import type { Pointer } from './heap.ts';
import type { DuckDB } from './instance.ts';
import type { Reader } from './leaves.ts';
import { planReader } from './readers.ts';

const NUMBER_IDS = new Set<DuckType['id']>([
  'TINYINT',
  'SMALLINT',
  'INTEGER',
  'BIGINT',
  'HUGEINT',
  'UTINYINT',
  'USMALLINT',
  'UINTEGER',
  'UBIGINT',
  'UHUGEINT',
  'BIGNUM',
  'FLOAT',
  'DOUBLE',
  'DECIMAL',
]);

export function isNumber(type: DuckType): boolean {
  return NUMBER_IDS.has(type.id);
}

/** Plans reading a type as the exact text of a grid cell, or `null`. */
export function planCellText(
  duck: DuckDB,
  type: DuckType,
): (vector: Pointer, size: number) => Reader<string | null> {
  const open = planReader(duck, type, 'text');
  return (vector, size) => {
    const read = open(vector, size);
    return (row) => {
      const value = read(row);
      return value === null || typeof value === 'string' ? value : nestedText(type, value);
    };
  };
}

/** As Hive prints nested values: like JSON, but a map's keys keep their type. */
function nestedText(type: DuckType, value: unknown): string {
  if (value === null) return 'null';
  switch (type.id) {
    case 'LIST':
    case 'ARRAY':
      return `[${(value as unknown[]).map((element) => nestedText(type.element, element)).join()}]`;
    case 'MAP': {
      const entries = [...(value as Map<unknown, unknown>)];
      return `{${entries.map(([k, v]) => `${nestedText(type.key, k)}:${nestedText(type.value, v)}`).join()}}`;
    }
    case 'STRUCT':
    case 'UNION': {
      const struct = value as Record<string, unknown>;
      const members = type.fields
        .filter(({ name }) => Object.hasOwn(struct, name))
        .map(
          (field) =>
            `${JSON.stringify(field.name.toLowerCase())}:${nestedText(field.type, struct[field.name])}`,
        );
      return `{${members.join()}}`;
    }
    default:
      return isNumber(type) || type.id === 'BOOLEAN' ? (value as string) : JSON.stringify(value);
  }
}
