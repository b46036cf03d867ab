import {
  FunctionTemplate, NullHandling, Param, Output, Workspace,
  type DrillSimpleFunc,
  type VarCharHolder, type BitHolder,
} from 'udf';

@FunctionTemplate({
  name: 'is_new',
  nulls: NullHandling.NULL_IF_NULL,
  isRandom: true,
})
export class IsNew implements DrillSimpleFunc {
  @Param text!: VarCharHolder;
  @Output out!: BitHolder;

  eval(): void {
    const seen = new Set<string>();
    this.out.value = !seen.has(this.text.value);
    seen.add(this.text.value);
  }
}
