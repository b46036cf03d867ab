import {
  Description,
  GenericUDF,
  UDFArgumentException,
  inspectorFor,
  type DeferredObject,
  type ObjectInspector,
} from 'udf';

@Description({
  name: 'str_to_map',
  value: '_FUNC_(text[, between_pairs[, within_pair]]) - splits text into a map',
  extended:
    'SELECT _FUNC_(\'a:1,b:2\'); -- {"a":"1","b":"2"}\nBoth separators are regular expressions. They default to \',\' and \':\'.',
})
export class StrToMap extends GenericUDF {
  initialize(args: ObjectInspector[]): ObjectInspector {
    const allText = args.every((arg) => ['string', 'void'].includes(arg.getTypeName()));
    if (args.length < 1 || args.length > 3 || !allText)
      throw new UDFArgumentException('str_to_map takes one to three strings.');
    return inspectorFor('map<string,string>');
  }

  evaluate(args: DeferredObject[]): Map<string, string | null> {
    const [text, betweenPairs, withinPair] = args.map((arg) => arg.get() as string | null);
    const map = new Map<string, string | null>();
    if (typeof text !== 'string') return map;

    const pairs = text.split(new RegExp(betweenPairs ?? ','));
    // Java's split drops empty pieces at the end.
    while (pairs.length > 1 && pairs.at(-1) === '') pairs.pop();
    const separator = new RegExp(withinPair ?? ':');
    for (const pair of pairs) {
      const match = separator.exec(pair);
      if (match) map.set(pair.slice(0, match.index), pair.slice(match.index + match[0].length));
      else map.set(pair, null);
    }
    return map;
  }
}
