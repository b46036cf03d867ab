import {
  Decimal,
  Description,
  GenericUDF,
  ListObjectInspector,
  UDFArgumentLengthException,
  UDFArgumentTypeException,
  type DeferredObject,
  type ObjectInspector,
} from 'udf';

@Description({
  name: 'sort_array',
  value: '_FUNC_(array) - sorts an array in ascending order, with NULL first',
  extended: 'SELECT _FUNC_(ARRAY(\'b\', \'a\')); -- ["a","b"]',
})
export class SortArray extends GenericUDF {
  private list!: ListObjectInspector;

  initialize(args: ObjectInspector[]): ObjectInspector {
    const [list] = args;
    if (!list || args.length > 1)
      throw new UDFArgumentLengthException('sort_array takes one argument.');
    if (!(list instanceof ListObjectInspector))
      throw new UDFArgumentTypeException(
        0,
        `sort_array takes an array, not ${list.getTypeName()}.`,
      );
    this.list = list;
    return list;
  }

  evaluate([list]: [DeferredObject]): unknown[] | null {
    return this.list.getList(list.get())?.toSorted(compare) ?? null;
  }
}

/** Orders two values of one type. */
function compare(a: unknown, b: unknown): number {
  if (a === null || b === null) return Number(b === null) - Number(a === null);
  if (typeof a === 'string') return compareText(a, b as string);
  if (a instanceof Decimal) return a.compare(b as Decimal);
  if (a instanceof Temporal.PlainDate)
    return Temporal.PlainDate.compare(a, b as Temporal.PlainDate);
  if (a instanceof Temporal.PlainDateTime)
    return Temporal.PlainDateTime.compare(a, b as Temporal.PlainDateTime);
  if (typeof a === 'object') return compareParts(partsOf(a), partsOf(b as object));
  // NaN comes last, as in Hive and DuckDB.
  if (Number.isNaN(a) || Number.isNaN(b)) return Number(Number.isNaN(a)) - Number(Number.isNaN(b));
  return Number((a as number) > (b as number)) - Number((a as number) < (b as number));
}

/** The elements of an array, the bytes of a binary, the fields of a struct or the entries of a map. */
function partsOf(value: object): unknown[] {
  return value instanceof Map ? [...value] : Object.values(value);
}

function compareParts(a: unknown[], b: unknown[]): number {
  for (let index = 0; index < a.length && index < b.length; index++) {
    const order = compare(a[index], b[index]);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

/** By code point, which is the order of UTF-8. JavaScript's `<` puts emoji before some letters. */
function compareText(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}
