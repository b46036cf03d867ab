import bitIterator from 'unbzip2-stream/lib/bit_iterator.js';
import bzip2 from 'unbzip2-stream/lib/bzip2.js';
import { MAX_FILE_BYTES, type ImportOptions } from '../../protocol/imports.ts';
import { ProblemError } from '../../protocol/problem.ts';
import { beginningOf, refuseFile, type Reading } from './reading.ts';

type Bytes = Uint8Array<ArrayBuffer>;
type OnRead = (compressedBytes: number) => void;

const LF = 10;

export class TooLargeError extends ProblemError {
  constructor(fileName: string) {
    super({
      title: `${fileName} is too large to import whole`,
      message: 'It is over the limit of 1 GB, counted without compression.',
      spans: [],
    });
  }
}

/** The file's content without compression, or the part of it that was asked for. */
export async function unpack({
  file,
  options: { part },
  connection,
  progress,
}: Reading): Promise<Blob> {
  const { content } = file;
  const start = await beginningOf(content);
  const source = start.startsWith('\x1F\x8B')
    ? gunzip
    : /^BZh[1-9](1AY&SY|\x17rE8)/.test(start)
      ? bunzip
      : undefined;
  if (!source && !part) {
    if (content.size > MAX_FILE_BYTES) throw new TooLargeError(file.fileName);
    return content;
  }

  const onRead: OnRead = (bytes) =>
    progress({ stage: source ? 'Unpacking' : 'Picking lines', fraction: bytes / content.size });
  async function* checked(): AsyncGenerator<Bytes> {
    try {
      yield* (source ?? plain)(content, onRead);
    } catch {
      refuseFile(
        file,
        'Its compressed data is damaged or cut short, or is several gzip files joined together.',
        'Download or compress it again.',
      );
    }
  }
  const parts: Bytes[] = [];
  let size = 0;
  for await (const bytes of part ? pickLines(checked(), part) : checked()) {
    size += bytes.length;
    if (size > MAX_FILE_BYTES) throw new TooLargeError(file.fileName);
    parts.push(bytes);
    await connection.breathe();
  }
  if (size === 0 && part?.project)
    refuseFile(
      file,
      `No line starts with the project "${part.project}".`,
      'Type it as the file has it, such as en.z or de.wikipedia.',
    );
  return new Blob(parts);
}

function watched(content: Blob, onRead: OnRead): ReadableStream<Bytes> {
  let read = 0;
  const counter = new TransformStream<Bytes, Bytes>({
    transform(bytes, controller) {
      onRead((read += bytes.length));
      controller.enqueue(bytes);
    },
  });
  return content.stream().pipeThrough(counter);
}

function plain(content: Blob, onRead: OnRead): AsyncIterable<Bytes> {
  return watched(content, onRead);
}

function gunzip(content: Blob, onRead: OnRead): AsyncIterable<Bytes> {
  return watched(content, onRead).pipeThrough(new DecompressionStream('gzip'));
}

/** Drives the package's block decoder, because its own wrapper needs Node's streams. */
async function* bunzip(content: Blob, onRead: OnRead): AsyncGenerator<Bytes> {
  const input = [new Uint8Array(await content.arrayBuffer())];
  const bits = bitIterator(() => input.pop());
  // A file may hold several streams, one after another.
  while (bits.bytesRead < content.size) {
    const blockSize = bzip2.header(bits) * 100_000;
    const work = new Int32Array(blockSize);
    for (let checksum: number | null = 0; checksum !== null;) {
      const block: number[] = [];
      checksum = bzip2.decompress(bits, (byte) => block.push(byte), work, blockSize, checksum);
      onRead(bits.bytesRead);
      yield new Uint8Array(block);
    }
  }
}

async function* pickLines(
  source: AsyncIterable<Bytes>,
  { lines = Infinity, project }: NonNullable<ImportOptions['part']>,
): AsyncGenerator<Bytes> {
  const prefix = new TextEncoder().encode(project ? `${project} ` : '');
  let remaining = lines;
  let rest = new Uint8Array();

  function pick(bytes: Bytes): Bytes {
    let [length, start] = [0, 0];
    for (
      let end = bytes.indexOf(LF) + 1;
      end > 0 && remaining > 0;
      start = end, end = bytes.indexOf(LF, start) + 1
    ) {
      if (!startsWith(bytes, start, prefix)) continue;
      bytes.copyWithin(length, start, end);
      length += end - start;
      // The comments above a dump are not rows.
      if (bytes[start] !== 0x23) remaining--;
    }
    rest = bytes.slice(start);
    return bytes.slice(0, length);
  }

  for await (const bytes of source) {
    yield pick(joined(rest, bytes));
    if (remaining === 0) return;
  }
  if (rest.length > 0) yield pick(joined(rest, Uint8Array.of(LF)));
}

function startsWith(bytes: Bytes, start: number, prefix: Uint8Array): boolean {
  for (let index = 0; index < prefix.length; index++)
    if (bytes[start + index] !== prefix[index]) return false;
  return true;
}

function joined(first: Uint8Array, second: Uint8Array): Bytes {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
