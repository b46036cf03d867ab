import { UDF, Description, type double } from 'udf';

@Description({ name: 'twice' })
export class Twice extends UDF {
  evaluate(text: string | null): string | null {
    return text === null ? null : text + text;
  }

  evaluateFraction(n: double | null): double | null {
    return n === null ? null : n * 2;
  }
}
