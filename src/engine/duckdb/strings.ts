import type { Heap, Pointer } from './heap.ts';
import type { DuckDB } from './instance.ts';

// A string in a vector is 16 bytes: its length, then either up to 12 bytes of zero-padded content,
// or a 4-byte prefix and a pointer. Crossing between UTF-8 and JavaScript costs about as much for
// one short string as for a thousand joined ones, so both directions work in batches.
const SLOT_BYTES = 16;
const INLINE_BYTES = 12;
const BATCH_ROWS = 2048;
const BATCH_BYTES = 1 << 20;
/** Above this length, the native copy repays the cost of making a view for it. */
const LONG_BYTES = 96;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
/** Has room past its end for the whole words that short strings are copied in. */
const gathered = new Uint8Array(BATCH_BYTES + 4);
const gatheredView = new DataView(gathered.buffer);

export function isValid(heap: Heap, validity: Pointer, row: number): boolean {
  return validity === 0 || (heap.view.getUint8(validity + (row >>> 3)) & (1 << (row & 7))) !== 0;
}

function contentAt(view: DataView, slot: Pointer, length: number): Pointer {
  return length <= INLINE_BYTES ? slot + 4 : view.getUint32(slot + 8, true);
}

/** A view of the bytes of one string or blob, good until the next call into DuckDB. */
export function bytesAt(heap: Heap, data: Pointer, row: number): Uint8Array {
  const slot = data + row * SLOT_BYTES;
  const length = heap.view.getUint32(slot, true);
  const start = contentAt(heap.view, slot, length);
  return heap.bytes.subarray(start, start + length);
}

/** Reads the strings of a vector of `size` rows. A batch is decoded when one of its rows is read. */
export function openStringReader(
  heap: Heap,
  data: Pointer,
  validity: Pointer,
  size: number,
): (row: number) => string {
  /** Where each string of the batch starts in `text`, and where the last one ends. */
  const bounds = new Int32Array(Math.min(size, BATCH_ROWS) + 1);
  let text = '';
  let first = 0;
  let count = 0;

  function decodeFrom(row: number): void {
    const rows = Math.min(size - row, BATCH_ROWS);
    count = gather(heap, data, validity, row, rows, bounds);
    first = row;
    if (count === 0) {
      text = decoder.decode(bytesAt(heap, data, row));
      bounds[(count = 1)] = text.length;
      return;
    }
    const byteLength = bounds[count]!;
    text = decoder.decode(gathered.subarray(0, byteLength));
    if (text.length !== byteLength) toCharacterBounds(bounds, count);
  }

  return (row) => {
    if (row < first || row >= first + count) decodeFrom(row);
    return text.slice(bounds[row - first], bounds[row - first + 1]);
  };
}

/** Copies as many strings as fit into `gathered`, end to end, and returns how many that was. */
function gather(
  heap: Heap,
  data: Pointer,
  validity: Pointer,
  first: number,
  rows: number,
  bounds: Int32Array,
): number {
  const { view, bytes } = heap;
  let end = 0;
  for (let index = 0; index < rows; index++) {
    if (isValid(heap, validity, first + index)) {
      const slot = data + (first + index) * SLOT_BYTES;
      const length = view.getUint32(slot, true);
      if (end + length > BATCH_BYTES) return index;
      const start = contentAt(view, slot, length);
      if (length > LONG_BYTES) {
        gathered.set(bytes.subarray(start, start + length), end);
      } else {
        for (let offset = 0; offset < length; offset += 4) {
          gatheredView.setInt32(end + offset, view.getInt32(start + offset, true), true);
        }
      }
      end += length;
    }
    bounds[index + 1] = end;
  }
  return rows;
}

/** Turns offsets into the UTF-8 in `gathered` into offsets into the same text in UTF-16. */
function toCharacterBounds(bounds: Int32Array, count: number): void {
  let offset = 0;
  let characters = 0;
  for (let index = 1; index <= count; index++) {
    for (const end = bounds[index]!; offset < end; offset++) {
      const byte = gathered[offset]!;
      // A byte that starts a sequence is one unit, or a surrogate pair if the sequence has four.
      characters += +((byte & 0xc0) !== 0x80) + +(byte >= 0xf0);
    }
    bounds[index] = characters;
  }
}

/** Collects well-formed strings for a vector, and stores each batch as one block that they share. */
export class StringBatch {
  private rows: number[] = [];
  private lengths: number[] = [];
  private text = '';

  constructor(
    private readonly duck: DuckDB,
    private readonly vector: Pointer,
  ) {}

  add(row: number, text: string): void {
    if (this.text.length + text.length > BATCH_BYTES) this.flush();
    this.rows.push(row);
    this.lengths.push(text.length);
    this.text += text;
  }

  flush(): void {
    const { rows, lengths, text } = this;
    if (rows.length === 0) return;
    const { api, heap } = this.duck;
    const room = text.length * 3;
    // Slots are filled a word at a time, which can read past the last string.
    heap.borrow(room + INLINE_BYTES, (encoded) => {
      const { written } = encoder.encodeInto(text, heap.bytes.subarray(encoded, encoded + room));
      if (written !== text.length) toByteLengths(heap.bytes, encoded, lengths);

      // Storing the whole block as the first row makes the vector own it. That slot is then reused.
      api.vector_assign_string_element_len(this.vector, rows[0]!, encoded, written);
      const data = api.vector_get_data(this.vector);
      const stored = heap.pointerAt(data + rows[0]! * SLOT_BYTES + 8);
      fillSlots(heap.view, data, rows, lengths, encoded, stored);
    });
    this.rows = [];
    this.lengths = [];
    this.text = '';
  }
}

/** Turns the lengths of strings in UTF-16 into their lengths in the UTF-8 that starts at `start`. */
function toByteLengths(bytes: Uint8Array, start: Pointer, lengths: number[]): void {
  let offset = start;
  for (let index = 0; index < lengths.length; index++) {
    const begin = offset;
    for (let units = lengths[index]!; units > 0; units--) {
      const byte = bytes[offset]!;
      offset += 1 + +(byte >= 0xc0) + +(byte >= 0xe0) + +(byte >= 0xf0);
      units -= +(byte >= 0xf0);
    }
    lengths[index] = offset - begin;
  }
}

/** The mask that keeps the first `count` bytes of a word. */
function firstBytes(count: number): number {
  if (count <= 0) return 0;
  return count >= 4 ? -1 : (1 << (count * 8)) - 1;
}

function fillSlots(
  view: DataView,
  data: Pointer,
  rows: number[],
  lengths: number[],
  encoded: Pointer,
  stored: Pointer,
): void {
  let offset = 0;
  for (let index = 0; index < rows.length; index++) {
    const slot = data + rows[index]! * SLOT_BYTES;
    const length = lengths[index]!;
    view.setUint32(slot, length, true);
    if (length <= INLINE_BYTES) {
      for (let at = 0; at < INLINE_BYTES; at += 4) {
        view.setInt32(
          slot + 4 + at,
          view.getInt32(encoded + offset + at, true) & firstBytes(length - at),
          true,
        );
      }
    } else {
      view.setInt32(slot + 4, view.getInt32(encoded + offset, true), true);
      view.setUint32(slot + 8, stored + offset, true);
      view.setUint32(slot + 12, 0, true);
    }
    offset += length;
  }
}
