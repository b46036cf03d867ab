import { readFileSync } from 'node:fs';
import { Decimal } from '../decimal.ts';
import { parseType } from '../type-string.ts';
import { timestampText } from '../value-text.ts';

export function readVectors(name) {
  const text = readFileSync(new URL(`../fixtures/${name}.jsonl`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** The vectors also write `unknown`, which users' type strings do not have. */
export function vectorType(text) {
  if (text === 'unknown') return { kind: 'unknown' };
  if (text === 'array<unknown>') return { kind: 'array', element: { kind: 'unknown' } };
  return parseType(text);
}

const floating = {
  read: Number,
  write: (n) => (Object.is(n, -0) ? '-0.0' : Number.isFinite(n) ? n : String(n)),
};
const NOTATION = {
  bigint: { read: BigInt, write: String },
  float: floating,
  double: floating,
  decimal: { read: (text) => Decimal.from(text), write: String },
  date: { read: (text) => Temporal.PlainDate.from(text), write: String },
  timestamp: { read: (text) => Temporal.PlainDateTime.from(text), write: timestampText },
  binary: {
    read: (hex) => new Uint8Array(Buffer.from(hex, 'hex')),
    write: (bytes) => Buffer.from(bytes).toString('hex'),
  },
};

function translate(direction, type, value) {
  const inner = (innerType, innerValue) => translate(direction, innerType, innerValue);
  if (value === null) return null;
  if (type.kind === 'array') return value.map((element) => inner(type.element, element));
  if (type.kind === 'struct') {
    return Object.fromEntries(
      type.fields.map((field) => [field.name, inner(field.type, value[field.name])]),
    );
  }
  if (type.kind === 'map') {
    const entries = [...value].map(([k, v]) => [inner(type.key, k), inner(type.value, v)]);
    return direction === 'read' ? new Map(entries) : entries;
  }
  return NOTATION[type.kind] ? NOTATION[type.kind][direction](value) : value;
}

export const fromJson = (type, json) => translate('read', type, json);
export const toJson = (type, value) => translate('write', type, value);
