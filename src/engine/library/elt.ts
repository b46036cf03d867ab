import {
  Category,
  Description,
  GenericUDF,
  ObjectInspectorConverters,
  UDFArgumentLengthException,
  UDFArgumentTypeException,
  UDFType,
  inspectorFor,
  type Converter,
  type DeferredObject,
  type ObjectInspector,
} from 'udf';

@Description({
  name: 'elt',
  value: '_FUNC_(n, text1, text2, ...) - gives the nth text, or NULL when there is none',
  extended: "SELECT _FUNC_(2, 'a', 'b'); -- b",
})
@UDFType({ shortCircuit: true })
export class Elt extends GenericUDF {
  private position!: Converter<number>;
  private texts!: Converter<string>[];

  initialize(args: ObjectInspector[]): ObjectInspector {
    const [position, ...texts] = args;
    if (!position || texts.length === 0)
      throw new UDFArgumentLengthException('elt takes at least two arguments.');
    const nested = args.findIndex((arg) => arg.getCategory() !== Category.PRIMITIVE);
    if (nested >= 0)
      throw new UDFArgumentTypeException(nested, 'elt takes no arrays, maps or structs.');

    this.position = ObjectInspectorConverters.getConverter(position, inspectorFor('int'));
    this.texts = texts.map((text) =>
      ObjectInspectorConverters.getConverter(text, inspectorFor('string')),
    );
    return inspectorFor('string');
  }

  evaluate([position, ...texts]: [DeferredObject, ...DeferredObject[]]): string | null {
    const index = (this.position.convert(position.get()) ?? 0) - 1;
    return this.texts[index]?.convert(texts[index]?.get()) ?? null;
  }
}
