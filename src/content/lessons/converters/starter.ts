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
    return double;
  }

  evaluate(args: DeferredObject[]): unknown {
    let sum: number | null = null;
    for (const [i, arg] of args.entries()) {
      const n = arg.get() as number | null;
      if (n !== null) sum = (sum ?? 0) + n;
    }
    return sum;
  }
}
