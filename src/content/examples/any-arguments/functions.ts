import {
  Description, GenericUDF, UDFArgumentLengthException,
  ObjectInspectorFactory, type ObjectInspector,
  type DeferredObject,
} from 'udf';

@Description({
  name: 'tuple_of',
  value: '_FUNC_(a, b, ...) - packs them into a struct',
})
export class TupleOf extends GenericUDF {
  private names!: string[];

  initialize(args: ObjectInspector[]): ObjectInspector {
    if (args.length === 0) {
      throw new UDFArgumentLengthException('Pass an argument.');
    }
    this.names = args.map((_, index) => `col${index + 1}`);
    return ObjectInspectorFactory.getStandardStructObjectInspector(
      this.names,
      args,
    );
  }

  evaluate(args: DeferredObject[]): unknown {
    return Object.fromEntries(
      this.names.map((name, i) => [name, args[i]?.get()]),
    );
  }
}
