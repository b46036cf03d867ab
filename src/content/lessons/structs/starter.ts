import { UDF, Description } from 'udf';

interface Title {
  name: string;
}

@Description({ name: 'parse_title' })
export class ParseTitle extends UDF {
  evaluate(page: string | null): Title | null {
    if (page === null) return null;
    return { name: page };
  }
}
