import {
  FunctionTemplate, NullHandling, Param, Output,
  type DrillSimpleFunc,
  type VarCharHolder, type IntHolder,
} from 'udf';

@FunctionTemplate({
  name: 'peak_views',
  nulls: NullHandling.NULL_IF_NULL,
})
export class PeakViews implements DrillSimpleFunc {
  @Param counts!: VarCharHolder;
  @Output out!: IntHolder;

  eval(): void {
    const numbers = this.counts.value.match(/\d+/g) ?? [];
    this.out.value = Math.max(0, ...numbers.map(Number));
  }
}
