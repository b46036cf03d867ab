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
    const yes = args[1].get();
    const no = args[2].get();
    return condition ? yes : no;
  }
}
