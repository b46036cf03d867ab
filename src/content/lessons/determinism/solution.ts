import { UDF, Description, UDFType } from 'udf';

@Description({ name: 'next_id' })
@UDFType({ deterministic: false, stateful: true })
export class NextId extends UDF {
  private count = 0;

  evaluate(prefix: string | null): string | null {
    if (prefix === null) return null;
    this.count++;
    return `${prefix}${this.count}`;
  }
}
