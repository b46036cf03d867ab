import {
  GenericUDF, Description,
  StructObjectInspector, UDFArgumentTypeException,
  type ObjectInspector, type DeferredObject,
  type StructField,
} from 'udf';

@Description({ name: 'pick' })
export class Pick extends GenericUDF {
  private struct!: StructObjectInspector;
  private field!: StructField;

  initialize(args: ObjectInspector[]): ObjectInspector {
    const [struct, name] = args;
    if (!(struct instanceof StructObjectInspector)) {
      throw new UDFArgumentTypeException(0, 'Not a struct');
    }
    if (!name.isConstant()) {
      throw new UDFArgumentTypeException(1, 'Not a constant');
    }
    this.struct = struct;
    this.field = struct.getStructFieldRef(
      String(name.getConstantValue()),
    );
    return this.field.getFieldObjectInspector();
  }

  evaluate(args: DeferredObject[]): unknown {
    const value = args[0].get();
    return this.struct.getStructFieldData(value, this.field);
  }
}
