import { UDF, Description, type int } from 'udf';

@Description({ name: 'views_by_hour' })
export class ViewsByHour extends UDF {
  evaluate(counts: string): int[] {
    const views = Array<int>(24).fill(0);
    for (const part of counts.match(/[A-X]\d+/gi) ?? []) {
      const hour = part.toUpperCase().charCodeAt(0) - 65;
      views[hour] = Number(part.slice(1));
    }
    return views;
  }
}
