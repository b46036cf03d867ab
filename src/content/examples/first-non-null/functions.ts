import {
  Description, UDFType, GenericUDF, UDFArgumentException,
  type ObjectInspector, type DeferredObject,
} from 'udf';

@Description({ name: 'first_non_null' })
@UDFType({ shortCircuit: true })
export class FirstNonNull extends GenericUDF {
  initialize(args: ObjectInspector[]): ObjectInspector {
    // A bare NULL has the type void, and fits any other.
    const typed = args.filter((a) => a.getTypeName() !== 'void');
    const names = new Set(typed.map((a) => a.getTypeName()));
    if (!typed[0] || names.size > 1) {
      throw new UDFArgumentException('Pass values of one type.');
    }
    return typed[0];
  }

  evaluate(args: DeferredObject[]): unknown {
    for (const arg of args) {
      if (arg.get() !== null) return arg.get();
    }
    return null;
  }
}
