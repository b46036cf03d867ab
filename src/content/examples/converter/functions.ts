import {
  Description, GenericUDF, StructObjectInspector,
  UDFArgumentException, inspectorFor, ObjectInspectorConverters,
  type int, type Converter, type ObjectInspector,
  type DeferredObject,
} from 'udf';

interface TestMe {
  value: string | null;
  otherValue: int | null;
}

@Description({ name: 'sandbox_complex_generic' })
export class ComplexGeneric extends GenericUDF {
  private converter!: Converter;

  initialize(args: ObjectInspector[]): ObjectInspector {
    const [given] = args;
    const isStruct = given instanceof StructObjectInspector;
    if (args.length !== 1 || !isStruct) {
      throw new UDFArgumentException('Pass one struct.');
    }
    const wanted = inspectorFor(
      'struct<value:string,otherValue:int>',
    );
    this.converter =
      ObjectInspectorConverters.getConverter(given, wanted);
    return wanted;
  }

  evaluate([arg]: [DeferredObject]): TestMe {
    const converted = this.converter.convert(arg.get());
    const item = converted as TestMe | null;
    if (item?.value == null || item.otherValue === null) {
      return { value: null, otherValue: null };
    }
    return { ...item, value: item.value.toLowerCase() };
  }
}
