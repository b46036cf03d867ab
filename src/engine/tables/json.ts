import { messageOf } from '../../protocol/problem.ts';
import { shorten } from '../show-value.ts';
import { Observed, isObject } from './json-shapes.ts';
import {
  LISTED_REJECTS,
  refuseEncoding,
  refuseFile,
  type ReadSummary,
  type Reading,
  type Rejects,
} from './reading.ts';
import { storeRows } from './typed-rows.ts';

/** One JSON document has to be in memory whole, several times over. JSON Lines does not. */
const MAX_DOCUMENT_BYTES = 200 * 2 ** 20;

export async function readJson(reading: Reading, content: Blob): Promise<ReadSummary & Rejects> {
  let fault =
    'One JSON document may have 200 MB at most. JSON Lines, with a record on each line, may have 1 GB.';
  if (content.size <= MAX_DOCUMENT_BYTES) {
    const parsed = tryParse(
      await decoding(reading, async () =>
        new TextDecoder('utf-8', { fatal: true }).decode(await content.arrayBuffer()),
      ),
    );
    if ('value' in parsed) return readDocument(reading, parsed.value);
    fault = `It is not valid JSON: ${parsed.fault}`;
  }
  return readLines(reading, content, fault);
}

async function decoding<Value>({ file }: Reading, decode: () => Promise<Value>): Promise<Value> {
  return decode().catch((error: unknown) =>
    error instanceof TypeError ? refuseEncoding(file) : Promise.reject(error),
  );
}

function tryParse(text: string): { value: unknown } | { fault: string } {
  const keepDigits = (_key: string, value: unknown, context?: { source?: string }): unknown =>
    typeof value === 'number' &&
    !Number.isSafeInteger(value) &&
    /^-?\d+$/.test(context?.source ?? '')
      ? BigInt(context!.source!)
      : value;
  try {
    // Looking at every value is slow, so it is done only when some id may need it.
    return {
      value: /(?<![.\d])\d{16}/.test(text) ? JSON.parse(text, keepDigits) : JSON.parse(text),
    };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

async function readDocument(reading: Reading, document: unknown): Promise<ReadSummary & Rejects> {
  // An API's answer or a GeoJSON file wraps its records in an object.
  const lists = isObject(document)
    ? Object.entries(document).filter(([, value]) => Array.isArray(value) && isObject(value[0]))
    : [];
  const [key, wrapped] = lists.length === 1 ? lists[0]! : [];
  const records = [wrapped ?? document].flat();
  if (records.length === 0) refuseFile(reading.file, 'It holds no records.');
  const observed = new Observed();
  for (const record of records) observed.add(record);
  await storeRows(reading, observed.columns(), [records]);

  const others =
    isObject(document) && wrapped ? Object.keys(document).filter((other) => other !== key) : [];
  const notes =
    others.length > 0
      ? [`The rows are those of "${key}". Left out: ${shorten(others.join(', '), 200)}.`]
      : [];
  return { format: 'JSON', notes, rejected: [], rejectedCount: 0 };
}

async function readLines(
  reading: Reading,
  content: Blob,
  documentFault: string,
): Promise<ReadSummary & Rejects> {
  const rejects: Rejects = { rejected: [], rejectedCount: 0 };

  /** The file is parsed twice, once for the types and once for the rows, and never held whole. */
  async function* records(pass: 0 | 1): AsyncGenerator<unknown[]> {
    const reader = content
      .stream()
      .pipeThrough(new TextDecoderStream('utf-8', { fatal: true }))
      .getReader();
    let [line, read, rest] = [0, 0, ''];
    for (let isDone = false; !isDone;) {
      const { value: text = '\n', done } = await decoding(reading, () => reader.read());
      const lines = text.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop()!;
      isDone = done;
      reading.progress({
        stage: 'Reading',
        fraction: (pass + (read += text.length) / content.size) / 2,
      });
      yield lines.flatMap((json) => {
        line++;
        const parsed = json.trim() === '' ? undefined : tryParse(json);
        if (parsed && 'value' in parsed) return [parsed.value];
        if (parsed && pass === 0 && rejects.rejectedCount++ < LISTED_REJECTS)
          rejects.rejected.push({ line, text: shorten(json, 200), reason: parsed.fault });
        return [];
      });
    }
  }

  const observed = new Observed();
  let count = 0;
  for await (const batch of records(0)) {
    for (const record of batch) observed.add(record);
    count += batch.length;
    await reading.connection.breathe();
  }
  if (count <= rejects.rejectedCount) refuseFile(reading.file, documentFault);
  await storeRows(reading, observed.columns(), records(1));
  return { format: 'JSON Lines', notes: [], ...rejects };
}
