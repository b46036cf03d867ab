import { UDF, Description, type int } from 'udf';

@Description({ name: 'per_hour' })
export class PerHour extends UDF {
  evaluate(views: int | null): int | null {
    if (views === null) return null;
    return views / 24;
  }
}
