import { UDF, Description, UDFType } from 'udf';

@Description({ name: 'next_id' })
@UDFType({ deterministic: false, stateful: true })
export class NextId extends UDF {
  private static count = 0;

  evaluate(prefix: string | null): string | null {
    if (prefix === null) return null;
    NextId.count++;
    return `${prefix}${NextId.count}`;
  }
}
