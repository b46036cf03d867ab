import { UDF, Description, type int } from 'udf';

interface TestMe {
  value: string | null;
  otherValue: int | null;
}

@Description({
  name: 'sandbox_overloaded',
  value: '_FUNC_(x) - lower-cases a string or a struct',
})
export class Overloaded extends UDF {
  evaluate(text: string | null): string | null {
    return text?.toLowerCase() ?? null;
  }

  evaluateStruct(item: TestMe | null): TestMe {
    if (item?.value == null || item.otherValue === null) {
      return { value: null, otherValue: null };
    }
    return { ...item, value: item.value.toLowerCase() };
  }
}
