/** The deepest nesting of arrays, maps and structs that a type or a value may have. */
export const MAX_NESTING = 64;
export const MAX_DECIMAL_PRECISION = 38;

/** Primitive types without parameters. `void` is the type of a bare NULL. */
export const PLAIN_KINDS = [
  'void',
  'boolean',
  'tinyint',
  'smallint',
  'int',
  'bigint',
  'float',
  'double',
  'string',
  'date',
  'timestamp',
  'binary',
] as const;

export type PlainKind = (typeof PLAIN_KINDS)[number];
export type PrimitiveKind = PlainKind | 'decimal';

interface Nullability {
  /** Set where an annotation lacks `| null`. */
  readonly notNull?: boolean;
}

export interface PlainType extends Nullability {
  readonly kind: PlainKind;
}

export interface DecimalType extends Nullability {
  readonly kind: 'decimal';
  readonly precision: number;
  readonly scale: number;
}

export interface ArrayType extends Nullability {
  readonly kind: 'array';
  readonly element: DataType;
}

export interface MapType extends Nullability {
  readonly kind: 'map';
  readonly key: DataType;
  readonly value: DataType;
}

export interface Field {
  /** As declared: this is the key in JavaScript values. SQL sees it in lower case. */
  readonly name: string;
  readonly type: DataType;
  /** A returned struct may leave this key out. */
  readonly optional?: boolean;
}

export interface StructType extends Nullability {
  readonly kind: 'struct';
  readonly fields: readonly Field[];
}

/** A parameter that takes any type. */
export interface UnknownType extends Nullability {
  readonly kind: 'unknown';
}

export type PrimitiveType = PlainType | DecimalType;

/** A Hive type, as plain data that can cross a worker boundary. */
export type DataType = PrimitiveType | ArrayType | MapType | StructType | UnknownType;

export const DEFAULT_DECIMAL: DecimalType = { kind: 'decimal', precision: 38, scale: 18 };

export function isPrimitive(type: DataType): type is PrimitiveType {
  return !['array', 'map', 'struct', 'unknown'].includes(type.kind);
}

/** The types directly inside a type. */
export function childTypes(type: DataType): readonly DataType[] {
  if (type.kind === 'array') return [type.element];
  if (type.kind === 'map') return [type.key, type.value];
  return type.kind === 'struct' ? type.fields.map((field) => field.type) : [];
}

/** The type as Hive writes it, such as `array<struct<hr:int>>`. */
export function typeName(type: DataType): string {
  switch (type.kind) {
    case 'decimal':
      return `decimal(${type.precision},${type.scale})`;
    case 'array':
      return `array<${typeName(type.element)}>`;
    case 'map':
      return `map<${typeName(type.key)},${typeName(type.value)}>`;
    case 'struct':
      return `struct<${type.fields.map((field) => `${fieldName(field.name.toLowerCase())}:${typeName(field.type)}`).join(',')}>`;
    default:
      return type.kind;
  }
}

/** Puts backticks around a name that would not read back from a type string without them. */
export function fieldName(name: string): string {
  return /^[^\s<>:,()`]+( +[^\s<>:,()`]+)*$/.test(name)
    ? name
    : `\`${name.replaceAll('`', '``')}\``;
}

/** Why `decimal(precision, scale)` is not a type, if it is not. */
export function decimalFault(precision: number, scale: number): string | undefined {
  if (!Number.isInteger(precision) || precision < 1 || precision > MAX_DECIMAL_PRECISION) {
    return `A decimal's precision must be from 1 to ${MAX_DECIMAL_PRECISION}, not ${precision}.`;
  }
  if (!Number.isInteger(scale) || scale < 0 || scale > precision) {
    return `A decimal's scale must be from 0 to its precision, ${precision}, not ${scale}.`;
  }
  return undefined;
}

/** Why these cannot be the field names of one struct, if they cannot. */
export function fieldNamesFault(names: readonly string[]): string | undefined {
  if (names.length === 0) return 'A struct needs at least one field.';
  const seen = new Set<string>();
  for (const name of names) {
    if (name === '' || name.includes('\0'))
      return 'A struct field needs a name, with no NUL character in it.';
    if (seen.has(name.toLowerCase()))
      return `The field "${name}" appears twice: SQL field names ignore case.`;
    seen.add(name.toLowerCase());
  }
  return undefined;
}
