import {
  GenericUDF, Description, inspectorFor,
  ListObjectInspector, MapObjectInspector,
  UDFArgumentLengthException, UDFArgumentTypeException,
  type ObjectInspector, type DeferredObject,
} from 'udf';

@Description({ name: 'how_many' })
export class HowMany extends GenericUDF {
  private sizeOf!: (value: unknown) => number;

  initialize(args: ObjectInspector[]): ObjectInspector {
    if (args.length !== 1) {
      throw new UDFArgumentLengthException('Pass one value');
    }
    const [type] = args;
    if (type instanceof ListObjectInspector) {
      this.sizeOf = (list) => type.getListLength(list);
    } else {
      this.sizeOf = (map) => (type as MapObjectInspector).getMapSize(map);
    }
    return inspectorFor('int');
  }

  evaluate(args: DeferredObject[]): unknown {
    const value = args[0].get();
    return value === null ? null : this.sizeOf(value);
  }
}
