import type { ColumnKind } from '../../protocol/messages.ts';
import type { DuckType } from './duck-type.ts';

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

export function kindOf(type: DuckType): ColumnKind {
  if (NUMBER_IDS.has(type.id)) return 'number';
  if (type.id === 'DATE' || type.id.startsWith('TIMESTAMP')) return 'time';
  return ['LIST', 'ARRAY', 'MAP', 'STRUCT', 'UNION'].includes(type.id) ? 'nested' : 'text';
}

/** The exact text of a grid cell, from a value whose leaves were read as text. */
export function cellText(type: DuckType, value: unknown): string | null {
  return value === null || typeof value === 'string' ? value : nestedText(type, value, 'hive');
}

/**
 * Hive prints nested values much like JSON. But it leaves a map's keys and NaN without quotes, and
 * has field names in lower case.
 */
export function nestedText(type: DuckType, value: unknown, style: 'hive' | 'json'): string {
  if (value === null) return 'null';
  switch (type.id) {
    case 'LIST':
    case 'ARRAY':
      return `[${(value as unknown[]).map((element) => nestedText(type.element, element, style)).join()}]`;
    case 'MAP': {
      const entries = Array.from(value as Map<unknown, unknown>, ([key, element]) => {
        const keyText =
          style === 'hive'
            ? nestedText(type.key, key, style)
            : JSON.stringify(cellText(type.key, key));
        return `${keyText}:${nestedText(type.value, element, style)}`;
      });
      return `{${entries.join()}}`;
    }
    case 'STRUCT':
    case 'UNION': {
      const struct = value as Record<string, unknown>;
      const members = type.fields
        .filter(({ name }) => Object.hasOwn(struct, name))
        .map(
          ({ name, type: inner }) =>
            `${JSON.stringify(style === 'hive' ? name.toLowerCase() : name)}:${nestedText(inner, struct[name], style)}`,
        );
      return `{${members.join()}}`;
    }
    default: {
      const text = value as string;
      const isBare =
        type.id === 'BOOLEAN' ||
        (NUMBER_IDS.has(type.id) && (style === 'hive' || !/nan|inf/.test(text)));
      return isBare ? text : JSON.stringify(text);
    }
  }
}
