import {
  parquetMetadata,
  parquetReadObjects,
  parquetSchema,
  type FileMetaData,
  type SchemaElement,
  type SchemaTree,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { messageOf } from '../../protocol/problem.ts';
import { dateFromDays, timestampFromMicros } from '../../udf/calendar.ts';
import { MAX_DECIMAL_PRECISION, type PlainKind } from '../../udf/data-type.ts';
import { Decimal } from '../../udf/decimal.ts';
import { uniqueNames } from '../unique-names.ts';
import { ValueError } from '../value-error.ts';
import type { ReadSummary, Reading, Rejects } from './reading.ts';
import { present, storeRows, structOf, type Decoded, type Shape } from './typed-rows.ts';

type Raw = Record<string, unknown>;

export async function readParquet(reading: Reading, content: Blob): Promise<ReadSummary & Rejects> {
  const file = await content.arrayBuffer();
  const damaged = (error: unknown): never => {
    throw new ValueError(`It cannot be read as Parquet: ${messageOf(error)}.`);
  };
  const metadata = await Promise.resolve(file).then(parquetMetadata).catch(damaged);
  const notes = new Set<string>();

  // The library would give decimals as doubles, times as Dates and map keys as text, all with loss.
  // So it is not told what the stored values mean, except that a timestamp is one.
  const bare: FileMetaData = {
    ...metadata,
    schema: metadata.schema.map((element) =>
      isText(element)
        ? element
        : { ...element, converted_type: undefined, logical_type: undefined },
    ),
  };
  const parsers = {
    timestampFromNanoseconds: (nanos: bigint) => nanos,
    jsonFromBytes: (bytes: Uint8Array) => new TextDecoder().decode(bytes),
  };
  async function* groups(): AsyncGenerator<unknown[]> {
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      reading.progress({ stage: 'Reading', fraction: rowStart / Number(metadata.num_rows) });
      yield await parquetReadObjects({
        file,
        metadata: bare,
        compressors,
        parsers,
        utf8: false,
        rowStart,
        rowEnd,
      }).catch(damaged);
      rowStart = rowEnd;
    }
  }
  await storeRows(reading, fieldsOf(parquetSchema(metadata), notes), groups());
  return { format: 'Parquet', notes: [...notes], rejected: [], rejectedCount: 0 };
}

function meaningOf({ logical_type: logical, converted_type: converted }: SchemaElement): string {
  return converted ?? logical?.type ?? '';
}

function isText(element: SchemaElement): boolean {
  return ['UTF8', 'STRING', 'JSON', 'UUID'].includes(meaningOf(element));
}

function fieldsOf({ children }: SchemaTree, notes: Set<string>): Decoded[] {
  const names = uniqueNames(children.map(({ element }) => element.name));
  return children.map((child, index) => {
    const single = shapeOf(child, notes);
    const { type, decode } = child.element.repetition_type === 'REPEATED' ? listOf(single) : single;
    return {
      name: names[index]!,
      type,
      decode: (struct) => decode((struct as Raw)[child.element.name]),
    };
  });
}

function listOf({ type, decode }: Shape): Shape {
  return {
    type: { kind: 'array', element: type },
    decode: present((list: unknown[]) => list.map(decode)),
  };
}

function shapeOf(node: SchemaTree, notes: Set<string>): Shape {
  const [repeated] = node.children;
  if (!repeated) return leafOf(node.element, notes);
  const meaning = meaningOf(node.element);
  const inside = (decode: (entries: unknown[]) => unknown): Decoded['decode'] =>
    present((wrapper: Raw) => decode((wrapper[repeated.element.name] ?? []) as unknown[]));

  if (meaning === 'LIST') {
    // Older writers repeat the element itself, without a group around it.
    const isWrapped =
      repeated.children.length === 1 && !/^array$|_tuple$/.test(repeated.element.name);
    const { type, decode } = listOf(
      isWrapped ? fieldsOf(repeated, notes)[0]! : shapeOf(repeated, notes),
    );
    return { type, decode: inside(decode) };
  }
  const [key, value] = meaning.startsWith('MAP') ? fieldsOf(repeated, notes) : [];
  if (!key || !value) return structOf(fieldsOf(node, notes));
  return {
    type: { kind: 'map', key: key.type, value: value.type },
    decode: inside(
      (entries) => new Map(entries.map((entry) => [key.decode(entry), value.decode(entry)])),
    ),
  };
}

function leafOf(element: SchemaElement, notes: Set<string>): Shape {
  const { name, type, logical_type: logical } = element;
  const meaning = meaningOf(element);
  const plain = (kind: PlainKind, decode: (raw: never) => unknown = (raw) => raw): Shape => ({
    type: { kind },
    decode: present(decode),
  });
  const decimal = (precision: number, scale: number, digits: (raw: never) => bigint): Shape => ({
    type: { kind: 'decimal', precision, scale },
    decode: present((raw) => new Decimal(digits(raw), scale)),
  });
  const unsupported = (what: string): never => {
    throw new ValueError(`Its column ${name} holds ${what}, which cannot be imported.`);
  };
  const timeOf = (raw: bigint | number): Temporal.PlainDateTime => {
    const unit =
      type === 'INT96'
        ? 'NANOS'
        : logical && 'unit' in logical
          ? logical.unit
          : meaning.split('_').at(-1);
    const nanos = BigInt(raw) * (unit === 'MILLIS' ? 1_000_000n : unit === 'MICROS' ? 1000n : 1n);
    const excess = ((nanos % 1000n) + 1000n) % 1000n;
    if (excess !== 0n)
      notes.add(`The nanoseconds in ${name} were dropped: timestamps here keep microseconds.`);
    return (
      timestampFromMicros((nanos - excess) / 1000n) ?? unsupported('an infinite or far-off time')
    );
  };

  if (isText(element)) return plain('string');
  if (meaning === 'ENUM')
    return plain('string', (bytes: Uint8Array) => new TextDecoder().decode(bytes));
  if (meaning === 'DATE')
    return plain(
      'date',
      (days: number) => dateFromDays(days) ?? unsupported('an infinite or far-off date'),
    );
  if (meaning.startsWith('TIMESTAMP') || type === 'INT96') return plain('timestamp', timeOf);
  if (meaning.startsWith('TIME'))
    return plain('string', (raw: bigint | number) => timeOf(raw).toPlainTime().toString());
  if (meaning === 'DECIMAL') {
    const { precision = 0, scale = 0 } = logical?.type === 'DECIMAL' ? logical : element;
    return precision > MAX_DECIMAL_PRECISION
      ? unsupported('decimals of over 38 digits')
      : decimal(precision, scale, digitsOf);
  }
  if (['INTERVAL', 'FLOAT16'].includes(meaning)) unsupported(`values of the type ${meaning}`);

  const isUnsigned =
    meaning.startsWith('UINT') || (logical?.type === 'INTEGER' && !logical.isSigned);
  if (type === 'INT32')
    return isUnsigned ? plain('bigint', (raw: number) => raw >>> 0) : plain('int');
  if (type === 'INT64')
    return isUnsigned ? decimal(20, 0, (raw: bigint) => BigInt.asUintN(64, raw)) : plain('bigint');
  return plain(
    type === 'BOOLEAN'
      ? 'boolean'
      : type === 'FLOAT'
        ? 'float'
        : type === 'DOUBLE'
          ? 'double'
          : 'binary',
  );
}

/** An integer, or its bytes with the most significant first. */
function digitsOf(raw: number | bigint | Uint8Array): bigint {
  if (!(raw instanceof Uint8Array)) return BigInt(raw);
  return BigInt.asIntN(
    raw.length * 8,
    raw.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n),
  );
}
