import {
  Description, GenericUDF, ListObjectInspector,
  UDFArgumentLengthException, UDFArgumentTypeException,
  type ObjectInspector, type DeferredObject,
} from 'udf';

@Description({
  name: 'last_of',
  value: '_FUNC_(array) - gives its last element',
})
export class LastOf extends GenericUDF {
  private list!: ListObjectInspector;

  initialize(args: ObjectInspector[]): ObjectInspector {
    if (args.length !== 1) {
      throw new UDFArgumentLengthException('Pass one argument.');
    }
    if (!(args[0] instanceof ListObjectInspector)) {
      throw new UDFArgumentTypeException(0, 'Pass an array.');
    }
    this.list = args[0];
    return this.list.getListElementObjectInspector();
  }

  evaluate([list]: [DeferredObject]): unknown {
    return this.list.getList(list.get())?.at(-1) ?? null;
  }
}
