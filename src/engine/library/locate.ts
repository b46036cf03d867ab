import {
  Description,
  GenericUDF,
  ObjectInspectorConverters,
  UDFArgumentLengthException,
  inspectorFor,
  type Converter,
  type DeferredObject,
  type ObjectInspector,
} from 'udf';

@Description({
  name: 'locate',
  value: '_FUNC_(part, text[, from]) - gives the position of part in text, counted from 1, or 0',
  extended: "SELECT _FUNC_('bar', 'foobarbar', 5); -- 7",
})
export class Locate extends GenericUDF {
  private part!: Converter<string>;
  private text!: Converter<string>;
  private from: Converter<number> | undefined;

  initialize(args: ObjectInspector[]): ObjectInspector {
    const [part, text, from] = args;
    if (!part || !text || args.length > 3)
      throw new UDFArgumentLengthException('locate takes two or three arguments.');
    this.part = ObjectInspectorConverters.getConverter(part, inspectorFor('string'));
    this.text = ObjectInspectorConverters.getConverter(text, inspectorFor('string'));
    this.from = from && ObjectInspectorConverters.getConverter(from, inspectorFor('int'));
    return inspectorFor('int');
  }

  evaluate(args: DeferredObject[]): number | null {
    const part = this.part.convert(args[0]?.get());
    const text = this.text.convert(args[1]?.get());
    if (part === null || text === null) return null;
    const from = this.from ? (this.from.convert(args[2]?.get()) ?? 0) : 1;

    // SQL counts characters, while a JavaScript string counts an emoji as two.
    const characters = Array.from(text);
    if (from < 1 || from > characters.length + 1) return 0;
    const found = text.indexOf(part, characters.slice(0, from - 1).join('').length);
    return found < 0 ? 0 : Array.from(text.slice(0, found)).length + 1;
  }
}
