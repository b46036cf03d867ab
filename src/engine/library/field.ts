import {
  Category,
  Description,
  GenericUDF,
  ObjectInspectorConverters,
  UDFArgumentException,
  UDFArgumentTypeException,
  inspectorFor,
  type Converter,
  type DeferredObject,
  type ObjectInspector,
} from 'udf';

@Description({
  name: 'field',
  value: '_FUNC_(value, a, b, ...) - gives the position of value among the rest, or 0',
  extended:
    "SELECT _FUNC_('b', 'a', 'b'); -- 2\nAs in Hive, values of different types are never equal.",
})
export class Field extends GenericUDF {
  /** The positions of the arguments that have the type of the first. */
  private candidates!: number[];
  private text!: Converter<string>;

  initialize(args: ObjectInspector[]): ObjectInspector {
    const [wanted] = args;
    if (!wanted || args.length < 2)
      throw new UDFArgumentException('field takes at least two arguments.');
    const nested = args.findIndex((arg) => arg.getCategory() !== Category.PRIMITIVE);
    if (nested >= 0)
      throw new UDFArgumentTypeException(nested, 'field takes no arrays, maps or structs.');

    // Hive has one decimal type, whatever the precision.
    const kindOf = (arg: ObjectInspector): string => arg.getTypeName().replace(/\(.*/, '');
    this.candidates = args.flatMap((arg, position) =>
      position > 0 && kindOf(arg) === kindOf(wanted) ? position : [],
    );
    this.text = ObjectInspectorConverters.getConverter(wanted, inspectorFor('string'));
    return inspectorFor('int');
  }

  evaluate(args: DeferredObject[]): number {
    // Dates and decimals are objects, so they are compared by their text.
    const valueAt = (position: number): unknown => {
      const value = args[position]?.get();
      return typeof value === 'object' ? this.text.convert(value) : value;
    };
    const wanted = valueAt(0);
    if (wanted === null) return 0;
    return this.candidates.find((position) => valueAt(position) === wanted) ?? 0;
  }
}
