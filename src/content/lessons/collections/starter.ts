import { UDF, Description, type int } from 'udf';

type Word = string | null;
type Counts = Map<string, int>;

@Description({ name: 'tally' })
export class Tally extends UDF {
  evaluate(words: Word[] | null): Counts | null {
    if (words === null) return null;
    const counts: Counts = new Map();
    // Count the words here.
    return counts;
  }
}
