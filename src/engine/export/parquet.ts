import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { daysOf, microsOf } from '../../udf/calendar.ts';
import type { DataType, PlainKind } from '../../udf/data-type.ts';
import { Decimal } from '../../udf/decimal.ts';
import type { DuckType } from '../duckdb/duck-type.ts';
import { hiveType } from '../duckdb/hive-type.ts';
import type { HeldResult } from '../inspect/results.ts';
import { uniqueNames } from '../unique-names.ts';
import { ValueError } from '../value-error.ts';

const GROUP_ROWS = 100_000;

/** A column's or a field's part of the schema, depth first, and how to make its values writable. */
interface Encoding {
  readonly elements: SchemaElement[];
  readonly encode: (value: unknown) => unknown;
}

type SchemaElement = ConstructorParameters<typeof ParquetWriter>[0]['schema'][number];
type Physical = Omit<SchemaElement, 'name'>;

const PLAIN: Record<PlainKind, [Physical, ((value: never) => unknown)?]> = {
  void: [{ type: 'INT32' }],
  boolean: [{ type: 'BOOLEAN' }],
  tinyint: [{ type: 'INT32', converted_type: 'INT_8' }],
  smallint: [{ type: 'INT32', converted_type: 'INT_16' }],
  int: [{ type: 'INT32' }],
  bigint: [{ type: 'INT64' }],
  float: [{ type: 'FLOAT' }],
  double: [{ type: 'DOUBLE' }],
  string: [{ type: 'BYTE_ARRAY', converted_type: 'UTF8' }],
  binary: [{ type: 'BYTE_ARRAY' }],
  date: [{ type: 'INT32', converted_type: 'DATE' }, daysOf],
  timestamp: [
    { type: 'INT64', logical_type: { type: 'TIMESTAMP', unit: 'MICROS', isAdjustedToUTC: false } },
    microsOf,
  ],
};

export async function exportParquet(
  { rows, info }: HeldResult,
  breathe: () => Promise<void>,
): Promise<Blob> {
  const names = uniqueNames(info.columns.map(({ name }) => name));
  const columns = rows.columns.map(({ type }, index) => encodingOf(names[index]!, type));
  const bytes = new ByteWriter();
  const writer = new ParquetWriter({
    writer: bytes,
    schema: [
      { name: 'root', num_children: columns.length },
      ...columns.flatMap(({ elements }) => elements),
    ],
  });
  for (let start = 0; start < rows.rowCount; start += GROUP_ROWS) {
    const group = [...rows.batches('value', { start, end: start + GROUP_ROWS })].flat();
    const columnData = columns.map(({ encode }, index) => ({
      name: names[index]!,
      data: group.map((row) => encode(row[index])),
    }));
    await writer.write({ columnData, rowGroupSize: GROUP_ROWS });
    await breathe();
  }
  await writer.finish();
  return new Blob([bytes.getBuffer()], { type: 'application/vnd.apache.parquet' });
}

function encodingOf(
  name: string,
  type: DuckType,
  repetition: SchemaElement['repetition_type'] = 'OPTIONAL',
): Encoding {
  function element(
    physical: Physical,
    below: SchemaElement[],
    encode: (value: never) => unknown = (value) => value,
  ): Encoding {
    return {
      elements: [{ name, repetition_type: repetition, ...physical }, ...below],
      encode: (value) => (value === null || value === undefined ? null : encode(value as never)),
    };
  }

  if ('element' in type) {
    const { elements, encode } = encodingOf('element', type.element);
    const list: SchemaElement = { name: 'list', repetition_type: 'REPEATED', num_children: 1 };
    return element(
      { converted_type: 'LIST', num_children: 1 },
      [list, ...elements],
      (values: unknown[]) => values.map(encode),
    );
  }
  if (type.id === 'MAP') {
    const [key, value] = [encodingOf('key', type.key, 'REQUIRED'), encodingOf('value', type.value)];
    const entries: SchemaElement = {
      name: 'key_value',
      repetition_type: 'REPEATED',
      num_children: 2,
    };
    return element(
      { converted_type: 'MAP', num_children: 1 },
      [entries, ...key.elements, ...value.elements],
      (map: Map<unknown, unknown>) =>
        new Map(Array.from(map, ([k, v]) => [key.encode(k), value.encode(v)])),
    );
  }
  if ('fields' in type) {
    const fields = type.fields.map((field) => ({
      name: field.name,
      ...encodingOf(field.name, field.type),
    }));
    return element(
      { num_children: fields.length },
      fields.flatMap(({ elements }) => elements),
      (struct: Record<string, unknown>) =>
        Object.fromEntries(fields.map((field) => [field.name, field.encode(struct[field.name])])),
    );
  }

  const plain = storedAs(type);
  if (plain.kind !== 'decimal') {
    const [physical, encode] = PLAIN[plain.kind as PlainKind];
    return element(physical, [], encode);
  }
  const { precision, scale } = plain;
  const physical: Physical =
    precision <= 18 ? { type: 'INT64' } : { type: 'FIXED_LEN_BYTE_ARRAY', type_length: 16 };
  return element(
    { ...physical, converted_type: 'DECIMAL', precision, scale },
    [],
    (value: Decimal | bigint) => {
      const decimal = Decimal.from(value);
      if (decimal.fits(precision, scale)) return decimal.unscaled;
      throw new ValueError(
        `${decimal.toString()} has more digits than Parquet can hold.`,
        'Cast it to STRING.',
      );
    },
  );
}

function storedAs(type: DuckType): DataType {
  if (type.id === 'HUGEINT' || type.id === 'UHUGEINT')
    return { kind: 'decimal', precision: 38, scale: 0 };
  return type.id === 'BIT' || type.id === 'BIGNUM' ? { kind: 'string' } : hiveType(type);
}
