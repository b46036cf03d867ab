import {
  GenericUDAFEvaluator, Description, Mode, inspectorFor,
  type ObjectInspector,
} from 'udf';

interface Top { keep: number; values: number[] }

@Description({ name: 'largest' })
export class Largest extends GenericUDAFEvaluator<Top, Top> {
  private keep = 0;

  init(mode: Mode, args: ObjectInspector[]): ObjectInspector {
    if (mode === Mode.FINAL) return inspectorFor('array<int>');
    this.keep = Number(args[1]?.getConstantValue() ?? 1);
    // The reducer sees no arguments, so keep travels too.
    return inspectorFor('struct<keep:int,values:array<int>>');
  }

  getNewAggregationBuffer(): Top {
    return { keep: this.keep, values: [] };
  }

  iterate(top: Top, [value]: [number | null]): void {
    if (value === null) return;
    this.merge(top, { keep: top.keep, values: [value] });
  }

  terminatePartial(top: Top): Top {
    return top;
  }

  merge(top: Top, other: Top): void {
    top.keep = other.keep;
    top.values = [...top.values, ...other.values]
      .sort((a, b) => b - a)
      .slice(0, top.keep);
  }

  terminate(top: Top): number[] {
    return top.values;
  }
}
