import { UDF, Description } from 'udf';

@Description({ name: 'full_title' })
export class FullTitle extends UDF {
  evaluate(
    prefix: string | null,
    title: string | null,
  ): string | null {
    if (title === null) return null;
    if (prefix === null) return title;
    return `${prefix}:${title}`;
  }
}
