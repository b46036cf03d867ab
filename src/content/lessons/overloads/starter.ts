import { UDF, Description, type double } from 'udf';

@Description({ name: 'twice' })
export class Twice extends UDF {
  evaluate(text: string | null): string | null {
    return text === null ? null : text + text;
  }
}
