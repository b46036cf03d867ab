import {
  GenericUDF, Description, inspectorFor,
  ObjectInspectorConverters, type Converter,
  type ObjectInspector, type DeferredObject,
} from 'udf';

@Description({ name: 'add_up' })
export class AddUp extends GenericUDF {
  private converters: Converter<number>[] = [];

  initialize(args: ObjectInspector[]): ObjectInspector {
    const double = inspectorFor('double');
    this.converters = args.map((arg) =>
      ObjectInspectorConverters.getConverter(arg, double),
    );
    return double;
  }

  evaluate(args: DeferredObject[]): unknown {
    let sum: number | null = null;
    for (const [i, arg] of args.entries()) {
      const n = this.converters[i].convert(arg.get());
      if (n !== null) sum = (sum ?? 0) + n;
    }
    return sum;
  }
}
