import {
  DEFAULT_DECIMAL,
  MAX_NESTING,
  PLAIN_KINDS,
  decimalFault,
  fieldNamesFault,
  type DataType,
  type Field,
  type PlainKind,
} from './data-type.ts';
import { UDFArgumentException } from './exceptions.ts';

const PLAIN_TYPES = new Map<string, PlainKind>([
  ...PLAIN_KINDS.map((kind) => [kind, kind] as const),
  ['integer', 'int'],
  ['varchar', 'string'],
]);

/** Reads a Hive type such as `ARRAY<STRUCT<hr: INT>>`. Field names keep their spelling. */
export function parseType(text: string): DataType {
  let position = 0;

  function refuse(reason: string): never {
    throw new UDFArgumentException(`'${text}' is not a type. ${reason}`);
  }

  function take(pattern: RegExp): string | undefined {
    const sticky = new RegExp(`\\s*(${pattern.source})`, 'y');
    sticky.lastIndex = position;
    const match = sticky.exec(text);
    if (match) position = sticky.lastIndex;
    return match?.[1];
  }

  function need(pattern: RegExp, what = `'${pattern.source}'`): string {
    return take(pattern) ?? refuse(`Expected ${what} at character ${position + 1}.`);
  }

  function readDecimal(): DataType {
    if (!take(/\(/)) return DEFAULT_DECIMAL;
    const precision = Number(need(/\d+/, 'a precision'));
    const scale = take(/,/) ? Number(need(/\d+/, 'a scale')) : 0;
    need(/\)/, "')'");
    const fault = decimalFault(precision, scale);
    return fault ? refuse(fault) : { kind: 'decimal', precision, scale };
  }

  function readField(depth: number): Field {
    const quoted = take(/`(?:[^`]|``)*`/);
    const name =
      quoted?.slice(1, -1).replaceAll('``', '`') ?? need(/[^<>:,()`]+/, 'a field name').trim();
    need(/:/);
    return { name, type: readType(depth) };
  }

  function readInside(kind: 'array' | 'map' | 'struct', depth: number): DataType {
    if (depth > MAX_NESTING) refuse(`Types may nest ${MAX_NESTING} levels deep at most.`);
    if (kind === 'array') return { kind, element: readType(depth) };
    if (kind === 'map') {
      const key = readType(depth);
      need(/,/);
      return { kind, key, value: readType(depth) };
    }
    const fields = [readField(depth)];
    while (take(/,/)) fields.push(readField(depth));
    const fault = fieldNamesFault(fields.map((field) => field.name));
    return fault ? refuse(fault) : { kind, fields };
  }

  function readType(depth: number): DataType {
    const word = need(/\w+/, 'a type name').toLowerCase();
    if (word === 'decimal') return readDecimal();
    if (word === 'array' || word === 'map' || word === 'struct') {
      need(/</);
      const type = readInside(word, depth + 1);
      need(/>/);
      return type;
    }
    const kind = PLAIN_TYPES.get(word);
    if (kind) return { kind };
    return refuse(
      `There is no '${word}'. The types are ${PLAIN_KINDS.slice(1).join(', ')}, decimal(p,s), array<…>, map<…,…> and struct<name:…>.`,
    );
  }

  const type = readType(0);
  need(/$/, 'the end');
  return type;
}
