import { UDF, Description } from 'udf';

interface Title {
  prefix: string | null;
  name: string;
}

@Description({ name: 'parse_title' })
export class ParseTitle extends UDF {
  evaluate(page: string | null): Title | null {
    if (page === null) return null;
    const [first, second] = page.split(':');
    if (second === undefined) return { prefix: null, name: first };
    return { prefix: first, name: second };
  }
}
