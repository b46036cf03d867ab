import { UDF, Description, type int } from 'udf';

type Word = string | null;
type Counts = Map<string, int>;

@Description({ name: 'tally' })
export class Tally extends UDF {
  evaluate(words: Word[] | null): Counts | null {
    if (words === null) return null;
    const counts: Counts = new Map();
    for (const word of words) {
      if (word === null) continue;
      counts.set(word, (counts.get(word) ?? 0) + 1);
    }
    return counts;
  }

  evaluateMany(...words: Word[]): Counts | null {
    return this.evaluate(words);
  }
}
