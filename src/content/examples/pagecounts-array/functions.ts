import { UDF, Description, type int } from 'udf';

interface Hour {
  hr: int;
  hr_ct: int | null;
}

@Description({ name: 'pagecounts_to_array' })
export class PagecountsToArray extends UDF {
  evaluate(counts: string | null): Hour[] | null {
    if (counts === null) return null;
    const parts = counts.match(/[A-X](\d+|\?)/gi) ?? [];
    return parts.map((part) => ({
      hr: part.toUpperCase().charCodeAt(0) - 65, // A is 0
      hr_ct: part[1] === '?' ? null : Number(part.slice(1)),
    }));
  }
}
