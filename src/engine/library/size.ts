import {
  Description,
  GenericUDF,
  ListObjectInspector,
  MapObjectInspector,
  UDFArgumentLengthException,
  UDFArgumentTypeException,
  inspectorFor,
  type DeferredObject,
  type ObjectInspector,
} from 'udf';

@Description({
  name: 'size',
  value: '_FUNC_(collection) - counts the elements of an array or a map, and gives -1 for NULL',
  extended: 'SELECT _FUNC_(ARRAY(7, 8)); -- 2',
})
export class Size extends GenericUDF {
  private collection!: ObjectInspector;

  initialize(args: ObjectInspector[]): ObjectInspector {
    const [collection] = args;
    if (!collection || args.length > 1)
      throw new UDFArgumentLengthException('size takes one argument.');
    const isCollection =
      collection instanceof ListObjectInspector || collection instanceof MapObjectInspector;
    if (!isCollection && collection.getTypeName() !== 'void') {
      throw new UDFArgumentTypeException(
        0,
        `size takes an array or a map, not ${collection.getTypeName()}.`,
      );
    }
    this.collection = collection;
    return inspectorFor('int');
  }

  evaluate([argument]: [DeferredObject]): number {
    if (this.collection instanceof ListObjectInspector)
      return this.collection.getListLength(argument.get());
    if (this.collection instanceof MapObjectInspector)
      return this.collection.getMapSize(argument.get());
    return -1;
  }
}
