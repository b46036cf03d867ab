import { UDF, Description, type int } from 'udf';

@Description({ name: 'first_hour' })
export class FirstHour extends UDF {
  private hours!: Map<string, int>;

  evaluate(counts: string | null): int | null {
    this.hours = hourTable();
    return this.hours.get(counts?.[0] ?? '') ?? null;
  }
}

// Leave the rest as it is: the checks count with it.
let built = 0;

function hourTable(): Map<string, int> {
  built++;
  const letters = 'ABCDEFGHIJKLMNOPQRSTUVWX'.split('');
  return new Map(letters.map((letter, i) => [letter, i]));
}

@Description({ name: 'tables_built' })
export class TablesBuilt extends UDF {
  evaluate(): int {
    return built;
  }
}
