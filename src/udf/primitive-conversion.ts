import { microsOf } from './calendar.ts';
import type { DecimalType, PrimitiveKind, PrimitiveType } from './data-type.ts';
import { Decimal } from './decimal.ts';
import {
  doubleText,
  parseBoolean,
  parseDouble,
  parseTimestamp,
  parseWhole,
  shortestFloat,
  timestampText,
} from './value-text.ts';

/** Converts a value that is not null. It gives null when the target cannot hold the value. */
export type Convert = (value: unknown) => unknown;

/** The forms that a value of one type can take. A form that is missing is not a conversion. */
interface Forms<Value> {
  whole?: (value: Value) => bigint | null;
  double?: (value: Value) => number | null;
  decimal?: (value: Value) => Decimal | null;
  boolean?: (value: Value) => boolean;
  string: (value: Value) => string;
  timestamp?: (value: Value) => Temporal.PlainDateTime | null;
  binary?: (value: Value) => Uint8Array;
}

const WHOLE_BITS = { tinyint: 8, smallint: 16, int: 32, bigint: 64 } as const;

const WHOLE_FORMS: Forms<number | bigint> = {
  whole: BigInt,
  double: Number,
  decimal: (value) => new Decimal(BigInt(value), 0),
  boolean: Boolean,
  string: String,
};

function floatingForms(asPrinted: (value: number) => number): Forms<number> {
  return {
    whole: (value) => (Number.isFinite(value) ? BigInt(Math.trunc(value)) : null),
    double: (value) => value,
    decimal: (value) => Decimal.parse(String(asPrinted(value))),
    boolean: (value) => value !== 0,
    string: (value) => doubleText(asPrinted(value)),
  };
}

function epochSeconds(time: Temporal.PlainDateTime): Decimal {
  return new Decimal(microsOf(time), 6);
}

const FORMS: Record<Exclude<PrimitiveKind, 'void'>, Forms<never>> = {
  tinyint: WHOLE_FORMS,
  smallint: WHOLE_FORMS,
  int: WHOLE_FORMS,
  bigint: WHOLE_FORMS,
  float: floatingForms(shortestFloat),
  double: floatingForms((value) => value),
  boolean: {
    whole: BigInt,
    double: Number,
    decimal: (value) => new Decimal(BigInt(value), 0),
    string: String,
  } satisfies Forms<boolean>,
  decimal: {
    whole: (value) => value.toBigInt(),
    double: (value) => value.toNumber(),
    decimal: (value) => value,
    boolean: (value) => value.unscaled !== 0n,
    string: (value) => value.toString(),
  } satisfies Forms<Decimal>,
  string: {
    whole: parseWhole,
    double: parseDouble,
    decimal: (text) => Decimal.parse(text),
    boolean: parseBoolean,
    string: (text) => text,
    timestamp: parseTimestamp,
    binary: (text) => new TextEncoder().encode(text),
  } satisfies Forms<string>,
  date: {
    string: (date) => date.toString(),
    timestamp: (date) => date.toPlainDateTime(),
  } satisfies Forms<Temporal.PlainDate>,
  timestamp: {
    whole: (time) =>
      epochSeconds(time.round({ smallestUnit: 'second', roundingMode: 'floor' })).toBigInt(),
    double: (time) => epochSeconds(time).toNumber(),
    decimal: epochSeconds,
    boolean: (time) => microsOf(time) !== 0n,
    string: timestampText,
    timestamp: (time) => time,
  } satisfies Forms<Temporal.PlainDateTime>,
  binary: {
    string: (bytes) => new TextDecoder().decode(bytes),
  } satisfies Forms<Uint8Array>,
};

/** The conversion between two different primitive types, or undefined when Hive has none. */
export function primitiveConversion(from: PrimitiveType, to: PrimitiveType): Convert | undefined {
  if (from.kind === 'void') return () => null;
  const forms = FORMS[from.kind] as Forms<unknown>;
  switch (to.kind) {
    case 'void':
      return undefined;
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint': {
      const bits = WHOLE_BITS[to.kind];
      return then(forms.whole, (whole) => {
        if (BigInt.asIntN(bits, whole) !== whole) return null;
        return bits === 64 ? whole : Number(whole);
      });
    }
    case 'float':
      return then(forms.double, Math.fround);
    case 'decimal':
      return then(forms.decimal, (value) => fitDecimal(value, to));
    case 'date':
      return then(forms.timestamp, (time) => time.toPlainDate());
    default:
      return forms[to.kind];
  }
}

function then<Form>(
  first: ((value: unknown) => Form | null) | undefined,
  second: (form: Form) => unknown,
): Convert | undefined {
  if (!first) return undefined;
  return (value) => {
    const form = first(value);
    return form === null ? null : second(form);
  };
}

function fitDecimal(value: Decimal, { precision, scale }: DecimalType): Decimal | null {
  const rounded = value.round(scale);
  return rounded.fits(precision, scale) ? rounded : null;
}
