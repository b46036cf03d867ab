import { MAX_NESTING, type PlainKind } from '../../udf/data-type.ts';
import { uniqueNames } from '../unique-names.ts';
import { ValueError } from '../value-error.ts';
import { present, structOf, type Decoded, type Shape } from './typed-rows.ts';

/** A nested object with more different keys than this is a map, and not a struct. */
const MAX_FIELDS = 200;
const MAX_COLUMNS = 5000;

type Seen = 'boolean' | 'int' | 'bigint' | 'double' | 'string' | 'array' | 'object';

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Everything that has been seen at one place in the records, from which its type follows. */
export class Observed {
  private readonly seen = new Set<Seen>();
  private readonly fields = new Map<string, Observed>();
  private element: Observed | undefined;
  /** An integer that a double would round has been here. */
  private needsDigits = false;

  constructor(private readonly depth = 0) {
    if (depth > MAX_NESTING + 1)
      throw new ValueError(`It is nested more than ${MAX_NESTING} levels deep.`);
  }

  add(value: unknown): void {
    if (value === null) return;
    if (Array.isArray(value)) {
      this.seen.add('array');
      this.element ??= new Observed(this.depth + 1);
      for (const element of value) this.element.add(element);
    } else if (isObject(value)) {
      this.seen.add('object');
      for (const key of Object.keys(value)) this.field(key).add(value[key]);
    } else if (typeof value === 'bigint') {
      this.needsDigits = true;
      this.seen.add(BigInt.asIntN(64, value) === value ? 'bigint' : 'string');
    } else if (typeof value === 'number') {
      this.seen.add(
        (value | 0) === value ? 'int' : Number.isSafeInteger(value) ? 'bigint' : 'double',
      );
    } else {
      this.seen.add(typeof value === 'boolean' ? 'boolean' : 'string');
    }
  }

  /** The columns of a table whose rows are these values. */
  columns(): Decoded[] {
    const isRecords = this.only('object') && this.fields.size > 0;
    if (this.fields.size > MAX_COLUMNS)
      throw new ValueError(`Its records have more than ${MAX_COLUMNS} different keys.`);
    return isRecords ? this.decodedFields() : [{ name: 'value', ...this.shape() }];
  }

  private field(key: string): Observed {
    const field = this.fields.get(key) ?? new Observed(this.depth + 1);
    this.fields.set(key, field);
    return field;
  }

  private only(...kinds: Seen[]): boolean {
    return this.seen.size > 0 && [...this.seen].every((kind) => kinds.includes(kind));
  }

  private shape(): Shape {
    const plain = (kind: PlainKind, decode: (raw: never) => unknown = (raw) => raw): Shape => ({
      type: { kind },
      decode: present(decode),
    });
    if (this.only('boolean')) return plain('boolean');
    if (this.only('int')) return plain('int');
    if (this.only('int', 'bigint')) return plain('bigint');
    if (this.only('int', 'bigint', 'double') && !this.needsDigits) return plain('double');
    if (this.only('array')) {
      const { type, decode } = this.element!.shape();
      return {
        type: { kind: 'array', element: type },
        decode: present((list: unknown[]) => list.map(decode)),
      };
    }
    if (this.only('object') && this.fields.size > MAX_FIELDS) {
      const values = new Observed(this.depth + 1);
      for (const field of this.fields.values()) values.absorb(field);
      const { type, decode } = values.shape();
      const toMap = (object: object): unknown =>
        new Map(Object.entries(object).map(([key, value]) => [key, decode(value)]));
      return {
        type: { kind: 'map', key: { kind: 'string' }, value: type },
        decode: present(toMap),
      };
    }
    if (this.only('object') && this.fields.size > 0) return structOf(this.decodedFields());
    // A mix of kinds stays as JSON text, so that nothing is lost.
    return plain('string', (value: unknown) =>
      typeof value === 'string' ? value.toWellFormed() : printJson(value),
    );
  }

  private decodedFields(): Decoded[] {
    const names = uniqueNames([...this.fields.keys()]);
    return Array.from(this.fields, ([key, field], index) => {
      const { type, decode } = field.shape();
      return {
        name: names[index]!,
        type,
        decode: present((object: Record<string, unknown>) =>
          Object.hasOwn(object, key) ? decode(object[key]) : null,
        ),
      };
    });
  }

  private absorb(other: Observed): void {
    for (const kind of other.seen) this.seen.add(kind);
    this.needsDigits ||= other.needsDigits;
    if (other.element) (this.element ??= new Observed(this.depth + 1)).absorb(other.element);
    for (const [key, field] of other.fields) this.field(key).absorb(field);
  }
}

function printJson(value: unknown): string {
  const { rawJSON } = JSON as unknown as { rawJSON: (text: string) => unknown };
  return JSON.stringify(value, (_, part: unknown) =>
    typeof part === 'bigint' ? rawJSON(String(part)) : part,
  );
}
