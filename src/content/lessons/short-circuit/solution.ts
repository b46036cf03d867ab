import {
  GenericUDF, Description, UDFType,
  type ObjectInspector, type DeferredObject,
} from 'udf';

@Description({ name: 'choose' })
@UDFType({ shortCircuit: true })
export class Choose extends GenericUDF {
  initialize(args: ObjectInspector[]): ObjectInspector {
    return args[1];
  }

  evaluate(args: DeferredObject[]): unknown {
    const condition = args[0].get();
    return condition ? args[1].get() : args[2].get();
  }
}
