import {
  FunctionTemplate, NullHandling, Param, Output,
  type DrillSimpleFunc, type VarCharHolder,
} from 'udf';

@FunctionTemplate({
  name: 'pagecounts_to_json',
  nulls: NullHandling.NULL_IF_NULL,
})
export class PagecountsToJson implements DrillSimpleFunc {
  @Param input!: VarCharHolder;
  @Output out!: VarCharHolder;

  eval(): void {
    const parts = this.input.value.match(/[A-X](\d+|\?)/gi);
    const hours = (parts ?? []).map((part) => ({
      hr: part.toUpperCase().charCodeAt(0) - 65, // A is 0
      hr_ct: part[1] === '?' ? null : Number(part.slice(1)),
    }));
    this.out.value = JSON.stringify(hours);
  }
}
