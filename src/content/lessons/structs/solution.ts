import { UDF, Description } from 'udf';

interface Title {
  prefix: string | null;
  name: string;
}

@Description({ name: 'parse_title' })
export class ParseTitle extends UDF {
  evaluate(page: string | null): Title | null {
    if (page === null) return null;
    const colon = page.indexOf(':');
    return {
      prefix: colon < 0 ? null : page.slice(0, colon),
      name: page.slice(colon + 1),
    };
  }
}
