import {
  GenericUDAFEvaluator, Description, Mode, inspectorFor,
  type ObjectInspector,
} from 'udf';

interface Tally { sum: number; count: number }

@Description({ name: 'mean_length' })
export class MeanLength extends GenericUDAFEvaluator {
  merge(tally: Tally, partial: Tally): void {
    tally.sum += partial.sum;
    tally.count += partial.count;
  }

  terminate(tally: Tally): number | null {
    return tally.sum / tally.count;
  }

  iterate(tally: Tally, [text]: [string | null]): void {
    if (text === null) return;
    tally.sum += Array.from(text).length;
    tally.count++;
  }

  terminatePartial(tally: Tally): Tally {
    return tally;
  }

  getNewAggregationBuffer(): Tally {
    return { sum: 0, count: 0 };
  }

  init(mode: Mode): ObjectInspector {
    return mode === Mode.FINAL
      ? inspectorFor('double')
      : inspectorFor('struct<sum:double,count:int>');
  }
}
