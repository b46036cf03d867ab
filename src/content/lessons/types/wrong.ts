import { UDF, Description } from 'udf';

@Description({ name: 'per_hour' })
export class PerHour extends UDF {
  evaluate(views: bigint | null): bigint | null {
    if (views === null) return null;
    return BigInt(Math.ceil(Number(views) / 24));
  }
}
