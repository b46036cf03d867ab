import { UDF, Description } from 'udf';

@Description({ name: 'readable' })
export class Readable extends UDF {
  evaluate(page: string): string {
    return page;
  }
}
