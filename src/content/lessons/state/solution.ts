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
  @Workspace seen!: Set<string>;

  setup(): void {
    this.seen = new Set();
  }

  eval(): void {
    this.out.value = !this.seen.has(this.text.value);
    this.seen.add(this.text.value);
  }
}
