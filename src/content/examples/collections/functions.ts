import { UDF, Description, type int } from 'udf';

type TestMe = {
  value: string | null;
  otherValue: int | null;
} | null;

function lower(item: TestMe): TestMe {
  if (item?.value == null || item.otherValue === null) {
    return { value: null, otherValue: null };
  }
  return { ...item, value: item.value.toLowerCase() };
}

@Description({ name: 'sandbox_collections' })
export class Collections extends UDF {
  evaluateArray(items: TestMe[] | null): TestMe[] | null {
    return items && items.map(lower);
  }

  evaluateMap(
    items: Map<string, TestMe> | null,
  ): Map<string, TestMe> | null {
    if (items === null) return null;
    return new Map([...items].map(([k, v]) => [k, lower(v)]));
  }

  evaluateMany(...items: TestMe[]): TestMe[] {
    return items.map(lower);
  }
}
