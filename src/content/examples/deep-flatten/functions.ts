import {
  Description, GenericUDF, ListObjectInspector,
  UDFArgumentException, ObjectInspectorFactory,
  type ObjectInspector, type DeferredObject,
} from 'udf';

@Description({ name: 'deep_flatten' })
export class DeepFlatten extends GenericUDF {
  private depth = 0;

  initialize(args: ObjectInspector[]): ObjectInspector {
    let type = args[0];
    while (type instanceof ListObjectInspector) {
      type = type.getListElementObjectInspector();
      this.depth++;
    }
    if (!type || args.length > 1 || this.depth === 0) {
      throw new UDFArgumentException('Pass one array.');
    }
    return ObjectInspectorFactory.getStandardListObjectInspector(
      type,
    );
  }

  evaluate([argument]: [DeferredObject]): unknown {
    const list = argument.get() as unknown[] | null;
    return list && list.flat(this.depth - 1);
  }
}
