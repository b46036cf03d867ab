import { UDF, Description } from 'udf';

class Slug extends UDF {
  evaluate(text: string | null): string | null {
    if (text === null) return null;
    return text.toLowerCase().replaceAll(' ', '-');
  }
}
