import {
  Description,
  GenericUDF,
  ListObjectInspector,
  MapObjectInspector,
  ObjectInspectorConverters,
  ObjectInspectorFactory,
  PrimitiveObjectInspector,
  UDFArgumentLengthException,
  UDFArgumentTypeException,
  UDFType,
  inspectorFor,
  type Converter,
  type DeferredObject,
  type ObjectInspector,
} from 'udf';

@Description({
  name: 'nvl',
  value: '_FUNC_(value, default) - gives default when value is NULL, and value otherwise',
  extended: "SELECT _FUNC_(NULL, 'none'); -- none",
})
@UDFType({ shortCircuit: true })
export class Nvl extends GenericUDF {
  private value!: Converter;
  private fallback!: Converter;

  initialize(args: ObjectInspector[]): ObjectInspector {
    const [value, fallback] = args;
    if (!value || !fallback || args.length > 2)
      throw new UDFArgumentLengthException('nvl takes two arguments.');
    const result = commonType(value, fallback);
    if (!result)
      throw new UDFArgumentTypeException(
        1,
        `${value.getTypeName()} and ${fallback.getTypeName()} have no common type.`,
      );
    this.value = ObjectInspectorConverters.getConverter(value, result);
    this.fallback = ObjectInspectorConverters.getConverter(fallback, result);
    return result;
  }

  evaluate([value, fallback]: [DeferredObject, DeferredObject]): unknown {
    return value.get() === null
      ? this.fallback.convert(fallback.get())
      : this.value.convert(value.get());
  }
}

/** Each type can hold the values of those before it. */
const WIDENINGS = [
  ['BYTE', 'SHORT', 'INT', 'LONG', 'DECIMAL', 'FLOAT', 'DOUBLE', 'STRING'],
  ['DATE', 'TIMESTAMP', 'STRING'],
];

function commonType(a: ObjectInspector, b: ObjectInspector): ObjectInspector | undefined {
  if (a.getTypeName() === b.getTypeName() || b.getTypeName() === 'void') return a;
  if (a.getTypeName() === 'void') return b;
  if (a instanceof ListObjectInspector && b instanceof ListObjectInspector) {
    const element = commonType(
      a.getListElementObjectInspector(),
      b.getListElementObjectInspector(),
    );
    return element && ObjectInspectorFactory.getStandardListObjectInspector(element);
  }
  if (a instanceof MapObjectInspector && b instanceof MapObjectInspector) {
    const key = commonType(a.getMapKeyObjectInspector(), b.getMapKeyObjectInspector());
    const value = commonType(a.getMapValueObjectInspector(), b.getMapValueObjectInspector());
    return key && value && ObjectInspectorFactory.getStandardMapObjectInspector(key, value);
  }
  if (!(a instanceof PrimitiveObjectInspector && b instanceof PrimitiveObjectInspector))
    return undefined;

  const [first, second] = [a.getPrimitiveCategory(), b.getPrimitiveCategory()];
  const order = WIDENINGS.find((types) => types.includes(first) && types.includes(second));
  if (!order) return undefined;
  const wider = order.indexOf(first) > order.indexOf(second) ? a : b;
  if (wider.getPrimitiveCategory() !== 'DECIMAL') return wider;

  // A decimal needs room for the whole part of both. If that is too much, the fraction gives way.
  const whole = Math.max(wholeDigits(a), wholeDigits(b));
  const scale = Math.min(Math.max(a.scale(), b.scale()), 38 - whole);
  return inspectorFor(`decimal(${whole + scale},${scale})`);
}

function wholeDigits(type: PrimitiveObjectInspector): number {
  const digits: Record<string, number> = { BYTE: 3, SHORT: 5, INT: 10, LONG: 19 };
  return digits[type.getPrimitiveCategory()] ?? type.precision() - type.scale();
}
