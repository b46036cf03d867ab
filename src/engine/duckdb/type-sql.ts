import { quoteName, quoteString } from '../../sql/quote.ts';
import type { DataType } from '../../udf/data-type.ts';
import { STORAGE, type DuckType } from './duck-type.ts';

/** A type as DuckDB's SQL spells it. */
export function typeSql(type: DuckType): string {
  switch (type.id) {
    case 'DECIMAL':
      return `DECIMAL(${type.precision},${type.scale})`;
    case 'ENUM':
      return `ENUM(${type.labels.map(quoteString).join(', ')})`;
    case 'LIST':
      return `${typeSql(type.element)}[]`;
    case 'ARRAY':
      return `${typeSql(type.element)}[${type.size}]`;
    case 'MAP':
      return `MAP(${typeSql(type.key)}, ${typeSql(type.value)})`;
    case 'STRUCT':
    case 'UNION':
      return `${type.id}(${type.fields.map((field) => `${quoteName(field.name)} ${typeSql(field.type)}`).join(', ')})`;
    default:
      return type.id === 'NULL' ? 'INTEGER' : type.id;
  }
}

/** The DuckDB type that holds a Hive type, with its field names as they are spelled. */
export function storageType(type: DataType): DuckType {
  switch (type.kind) {
    case 'decimal':
      return { id: 'DECIMAL', precision: type.precision, scale: type.scale };
    case 'array':
      return { id: 'LIST', element: storageType(type.element) };
    case 'map':
      return { id: 'MAP', key: storageType(type.key), value: storageType(type.value) };
    case 'struct':
      return {
        id: 'STRUCT',
        fields: type.fields.map((field) => ({ name: field.name, type: storageType(field.type) })),
      };
    default:
      return { id: STORAGE[type.kind === 'unknown' ? 'void' : type.kind] };
  }
}
