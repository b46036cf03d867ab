import { UDF, Description } from 'udf';

@Description({ name: 'per_hour' })
export class PerHour extends UDF {
  evaluate(views: bigint | null): bigint | null {
    if (views === null) return null;
    return (views + 23n) / 24n;
  }
}
