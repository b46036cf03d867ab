import { conversion } from './conversion.ts';
import { fieldNamesFault, type DataType } from './data-type.ts';
import { UDFArgumentException } from './exceptions.ts';
import {
  ListObjectInspector,
  MapObjectInspector,
  ObjectInspector,
  StructObjectInspector,
  inspectorOf,
  type BooleanObjectInspector,
  type DoubleObjectInspector,
  type IntObjectInspector,
  type LongObjectInspector,
  type PrimitiveObjectInspector,
  type StringObjectInspector,
} from './inspectors.ts';
import { parseType } from './type-string.ts';

/** The class of inspector that a type string gives, where the text shows it. */
export type InspectorFor<Type extends string> =
  Lowercase<Type> extends `array${string}`
    ? ListObjectInspector
    : Lowercase<Type> extends `map${string}`
      ? MapObjectInspector
      : Lowercase<Type> extends `struct${string}`
        ? StructObjectInspector
        : Lowercase<Type> extends 'string'
          ? StringObjectInspector
          : Lowercase<Type> extends 'boolean'
            ? BooleanObjectInspector
            : Lowercase<Type> extends 'int'
              ? IntObjectInspector
              : Lowercase<Type> extends 'bigint'
                ? LongObjectInspector
                : Lowercase<Type> extends 'double'
                  ? DoubleObjectInspector
                  : ObjectInspector;

/**
 * Makes an inspector from a Hive type. A struct's values use its field names as you spell them here.
 *
 * ```ts
 * inspectorFor('array<struct<hr:int,views:bigint>>')
 * ```
 */
export function inspectorFor<Type extends string>(type: Type): InspectorFor<Type> {
  return inspectorOf(parseType(type)) as InspectorFor<Type>;
}

function typeOf(inspector: ObjectInspector): DataType {
  if (inspector instanceof ObjectInspector) return inspector.type;
  throw new TypeError(
    `Expected an ObjectInspector, but got ${String(inspector)}. Make one with inspectorFor('…').`,
  );
}

/** Builds inspectors for nested types out of those for their parts. */
export class ObjectInspectorFactory {
  static getStandardListObjectInspector(element: ObjectInspector): ListObjectInspector {
    return new ListObjectInspector({ kind: 'array', element: typeOf(element) });
  }

  static getStandardMapObjectInspector(
    key: ObjectInspector,
    value: ObjectInspector,
  ): MapObjectInspector {
    return new MapObjectInspector({ kind: 'map', key: typeOf(key), value: typeOf(value) });
  }

  static getStandardStructObjectInspector(
    names: readonly string[],
    inspectors: readonly ObjectInspector[],
  ): StructObjectInspector {
    const fault =
      names.length === inspectors.length
        ? fieldNamesFault(names)
        : 'A struct needs as many inspectors as names.';
    if (fault) throw new UDFArgumentException(fault);
    return new StructObjectInspector({
      kind: 'struct',
      fields: inspectors.map((inspector, index) => ({
        name: names[index]!,
        type: typeOf(inspector),
      })),
    });
  }
}

/** The inspectors for primitive types, under Hive's names. `inspectorFor` gives the same. */
export class PrimitiveObjectInspectorFactory {
  static readonly javaStringObjectInspector: StringObjectInspector = inspectorFor('string');
  static readonly javaBooleanObjectInspector: BooleanObjectInspector = inspectorFor('boolean');
  static readonly javaByteObjectInspector = inspectorFor(
    'tinyint',
  ) as PrimitiveObjectInspector<number>;
  static readonly javaShortObjectInspector = inspectorFor(
    'smallint',
  ) as PrimitiveObjectInspector<number>;
  static readonly javaIntObjectInspector: IntObjectInspector = inspectorFor('int');
  static readonly javaLongObjectInspector: LongObjectInspector = inspectorFor('bigint');
  static readonly javaFloatObjectInspector = inspectorFor(
    'float',
  ) as PrimitiveObjectInspector<number>;
  static readonly javaDoubleObjectInspector: DoubleObjectInspector = inspectorFor('double');
  static readonly javaDateObjectInspector = inspectorFor(
    'date',
  ) as PrimitiveObjectInspector<Temporal.PlainDate>;
  static readonly javaTimestampObjectInspector = inspectorFor(
    'timestamp',
  ) as PrimitiveObjectInspector<Temporal.PlainDateTime>;
  static readonly javaByteArrayObjectInspector = inspectorFor(
    'binary',
  ) as PrimitiveObjectInspector<Uint8Array>;
  static readonly javaVoidObjectInspector = inspectorFor('void') as PrimitiveObjectInspector<null>;
}

/** Turns values of one type into values of another. */
export interface Converter<Value = unknown> {
  /** NULL stays NULL, and a value that the target type cannot hold becomes NULL. */
  convert(value: unknown): Value | null;
}

/** The JavaScript type of the values that an inspector describes, where its class shows it. */
export type ValueOf<Inspector> =
  Inspector extends PrimitiveObjectInspector<infer Value> ? Value : unknown;

export class ObjectInspectorConverters {
  /**
   * Get converters in `initialize`: this throws at once when the types cannot be converted.
   * Structs convert by position, not by name.
   */
  static getConverter<To extends ObjectInspector>(
    from: ObjectInspector,
    to: To,
  ): Converter<ValueOf<To>> {
    const convert = conversion(typeOf(from), typeOf(to)) ?? ((value) => value ?? null);
    return {
      convert(value) {
        try {
          return convert(value) as ValueOf<To>;
        } catch (cause) {
          throw new TypeError(
            `This converter takes a ${from.getTypeName()} value, and was given something else. Pass it an argument's get(), and check the order in getConverter(from, to).`,
            { cause },
          );
        }
      },
    };
  }
}
