import { UDF, Description } from 'udf';

@Description({ name: 'full_title' })
export class FullTitle extends UDF {
  evaluate(prefix: string, title: string): string {
    return `${prefix}:${title}`;
  }
}
