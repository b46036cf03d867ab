import type { TableFile } from '../../protocol/messages.ts';
import { ProblemError } from '../../protocol/problem.ts';

export const MAX_FILE_BYTES = 2 ** 30;

/** How files that are not UTF-8 text begin, read as Latin-1, and what to do with each. */
const UNREADABLE: readonly (readonly [RegExp, string, string])[] = [
  [/^BZh\d1AY&SY/, 'It is compressed with bzip2.', 'Unpack it, or compress it with gzip.'],
  [
    /^PK\x03\x04/,
    'It is a zip archive or an Excel workbook.',
    'Unpack it, or save the sheet as "CSV UTF-8".',
  ],
  [/^PAR1\x15/, 'It is a Parquet file.', 'Save it as CSV.'],
  [
    /^(\xFF\xFE|\xFE\xFF|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/,
    'Its encoding is UTF-16.',
    'Save it as "CSV UTF-8".',
  ],
  [/^\s*(\[\s*)?\{\s*"/, 'It is JSON.', 'Save it as CSV.'],
  [
    /\0/,
    'It is not a text file.',
    'CSV, TSV and Wikimedia dumps can be imported, plain or as .gz.',
  ],
];

export function refuseFile(file: TableFile, message: string, hint?: string): never {
  throw new ProblemError({
    title: `${file.fileName} cannot be imported`,
    message,
    hint,
    spans: [],
  });
}

/** The text of a file as bytes, unpacked if need be. */
export async function readContent(file: TableFile): Promise<Uint8Array> {
  const isGzip = (await beginning(file.content)).startsWith('\x1F\x8B');
  const content = isGzip ? await gunzip(file) : file.content;
  if (content.size > MAX_FILE_BYTES) refuseTooLarge(file);
  const start = await beginning(content);
  const [, message, hint] = UNREADABLE.find(([pattern]) => pattern.test(start)) ?? [];
  if (message) refuseFile(file, message, hint);
  return new Uint8Array(await content.arrayBuffer());
}

async function beginning(content: Blob): Promise<string> {
  return String.fromCharCode(...new Uint8Array(await content.slice(0, 256).arrayBuffer()));
}

async function gunzip(file: TableFile): Promise<Blob> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const reader = file.content.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  for (;;) {
    const { value } = await reader
      .read()
      .catch(() =>
        refuseFile(
          file,
          'Its gzip data is damaged or cut short.',
          'Download or compress it again.',
        ),
      );
    if (!value) return new Blob(parts);
    size += value.length;
    if (size > MAX_FILE_BYTES) refuseTooLarge(file);
    parts.push(value);
  }
}

function refuseTooLarge(file: TableFile): never {
  refuseFile(
    file,
    'It is larger than the limit of 1 GB, counted without compression.',
    'Import a part of it.',
  );
}

const [LF, CR, SPACE] = [10, 13, 32];

/**
 * Ends every line with LF, in place. Given a mix of line endings, DuckDB fails or reads no rows.
 * Where a space is the separator, spaces at the end of a line go too.
 */
export function tidyLineEnds(bytes: Uint8Array, dropSpaces: boolean): Uint8Array {
  if (!dropSpaces && !bytes.includes(CR)) return bytes;
  let length = 0;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index]!;
    if (byte === CR && bytes[index + 1] === LF) continue;
    const endsLine = byte === CR || byte === LF;
    while (endsLine && dropSpaces && bytes[length - 1] === SPACE) length--;
    bytes[length++] = endsLine ? LF : byte;
  }
  return bytes.subarray(0, length);
}
