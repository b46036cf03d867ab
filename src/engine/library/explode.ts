import {
  Description,
  GenericUDTF,
  ListObjectInspector,
  MapObjectInspector,
  ObjectInspectorFactory,
  UDFArgumentException,
  inspectorFor,
  type ObjectInspector,
  type StructObjectInspector,
} from 'udf';

type Collection = unknown[] | Map<unknown, unknown> | null;

/** The columns that an element takes, or a map's entry. */
function columnsOf(args: ObjectInspector[], elementName: string): Record<string, ObjectInspector> {
  const [collection] = args;
  if (args.length === 1 && collection instanceof ListObjectInspector)
    return { [elementName]: collection.getListElementObjectInspector() };
  if (args.length === 1 && collection instanceof MapObjectInspector)
    return {
      key: collection.getMapKeyObjectInspector(),
      value: collection.getMapValueObjectInspector(),
    };
  throw new UDFArgumentException(`Pass one array or map, not (${args.join(', ')}).`);
}

function structOf(columns: Record<string, ObjectInspector>): StructObjectInspector {
  return ObjectInspectorFactory.getStandardStructObjectInspector(
    Object.keys(columns),
    Object.values(columns),
  );
}

function rowsOf(collection: Collection): unknown[][] {
  return collection instanceof Map
    ? [...collection]
    : (collection ?? []).map((element) => [element]);
}

@Description({
  name: 'explode',
  value: '_FUNC_(collection) - makes a row of each element of an array, or of each entry of a map',
  extended: "SELECT _FUNC_(ARRAY('a', 'b')) AS letter;",
})
export class Explode extends GenericUDTF {
  initialize(args: ObjectInspector[]): StructObjectInspector {
    return structOf(columnsOf(args, 'col'));
  }

  process([collection]: [Collection]): void {
    for (const row of rowsOf(collection)) this.forward(row);
  }
}

@Description({
  name: 'posexplode',
  value: '_FUNC_(collection) - like explode, with a first column for the position, counted from 0',
  extended: "SELECT _FUNC_(ARRAY('a', 'b')) AS (position, letter);",
})
export class PosExplode extends GenericUDTF {
  initialize(args: ObjectInspector[]): StructObjectInspector {
    return structOf({ pos: inspectorFor('int'), ...columnsOf(args, 'val') });
  }

  process([collection]: [Collection]): void {
    rowsOf(collection).forEach((row, position) => this.forward([position, ...row]));
  }
}
