import { UDF } from 'udf';

export class Lower extends UDF {
  evaluate(text: string | null): string | null {
    if (text === null) return null;
    return text.toLowerCase();
  }
}
