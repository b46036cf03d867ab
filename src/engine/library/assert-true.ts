import {
  Description,
  GenericUDF,
  HiveException,
  ObjectInspectorConverters,
  UDFArgumentLengthException,
  inspectorFor,
  type Converter,
  type DeferredObject,
  type ObjectInspector,
} from 'udf';

@Description({
  name: 'assert_true',
  value: '_FUNC_(condition) - fails the query unless condition is true, and gives NULL',
  extended: 'SELECT _FUNC_(daily_total > 0) FROM pagecounts;',
})
export class AssertTrue extends GenericUDF {
  private condition!: Converter<boolean>;

  initialize(args: ObjectInspector[]): ObjectInspector {
    const [condition] = args;
    if (!condition || args.length > 1)
      throw new UDFArgumentLengthException('assert_true takes one argument.');
    this.condition = ObjectInspectorConverters.getConverter(condition, inspectorFor('boolean'));
    return inspectorFor('void');
  }

  evaluate([condition]: [DeferredObject]): null {
    if (!this.condition.convert(condition.get()))
      throw new HiveException('ASSERT_TRUE(): assertion failed.');
    return null;
  }
}
