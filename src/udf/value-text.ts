// How Hive turns primitive values into text and back. Text that does not parse gives null.

const DATE_TEXT = /^(\d{4})-(\d\d?)-(\d\d?)(?: (\d\d?):(\d\d?):(\d\d?)(?:\.(\d{1,9}))?)?$/;
const DOUBLE_TEXT = /^[+-]?(NaN|Infinity|(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?)$/;
const WHOLE_TEXT = /^([+-]?)(?=\.?\d)(\d*)(?:\.\d*)?$/;
const FALSE_TEXT = /^(false|no|off|0|)$/i;

/** Drops a fraction, but allows no spaces and no exponent. */
export function parseWhole(text: string): bigint | null {
  const match = WHOLE_TEXT.exec(text);
  return match && BigInt(`${match[1]}0${match[2]}`);
}

export function parseDouble(text: string): number | null {
  return DOUBLE_TEXT.test(text.trim()) ? Number(text) : null;
}

export function parseBoolean(text: string): boolean {
  return !FALSE_TEXT.test(text);
}

export function parseTimestamp(text: string): Temporal.PlainDateTime | null {
  const match = DATE_TEXT.exec(text.trim());
  if (!match) return null;
  const part = (index: number): number => Number(match[index] ?? 0);
  const micros = Number((match[7] ?? '').padEnd(6, '0').slice(0, 6));
  try {
    return new Temporal.PlainDateTime(
      part(1),
      part(2),
      part(3),
      part(4),
      part(5),
      part(6),
      Math.floor(micros / 1000),
      micros % 1000,
    );
  } catch {
    // No such day or hour.
    return null;
  }
}

export function timestampText(time: Temporal.PlainDateTime): string {
  return time.toString().replace('T', ' ');
}

/** As Java prints a double: always with a fraction, and with an exponent outside 0.001 to 1e7. */
export function doubleText(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const size = Math.abs(value);
  if (size >= 1e-3 && size < 1e7) return Number.isInteger(value) ? `${value}.0` : String(value);
  const shortest = value.toExponential();
  return (shortest.includes('.') ? shortest : value.toExponential(1)).replace(/e\+?/, 'E');
}

/** The double with the fewest digits that rounds to this float: 1.9 for 1.899999976158142. */
export function shortestFloat(value: number): number {
  if (value === 0) return value;
  for (let digits = 1; digits < 9; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value) return candidate;
  }
  return Number(value.toPrecision(9));
}

/** Text that is equal for two values of one type just when SQL finds them equal. */
export function contentOf(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => {
    if (part instanceof Map) return [...(part as Map<unknown, unknown>)];
    return typeof part === 'bigint' || typeof part === 'number' ? String(part) : part;
  });
}
