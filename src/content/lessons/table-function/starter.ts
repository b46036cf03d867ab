import {
  GenericUDTF, Description, inspectorFor,
  type StructObjectInspector,
} from 'udf';

@Description({ name: 'words' })
export class Words extends GenericUDTF {
  initialize(): StructObjectInspector {
    return inspectorFor('struct<place:int,word:string>');
  }

  process(args: unknown[]): void {
    const page = args[0] as string | null;
    this.forward([1, page]);
  }
}
