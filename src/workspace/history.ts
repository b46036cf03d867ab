import type { Workspace } from './format.ts';
import { openStorage, type PastRun } from './storage.ts';

const MAX_RUNS = 100;

/** Keeps the code of a run, unless it is that of the last one. Without storage there is no history. */
export async function recordRun({ title, udfs, sql }: Workspace): Promise<void> {
  try {
    const { store } = (await openStorage()).transaction('history', 'readwrite');
    const last = await store.openCursor(null, 'prev');
    if (last?.value.udfs === udfs && last.value.sql === sql) return;
    const key = await store.add({ title, udfs, sql, at: Date.now() });
    await store.delete(IDBKeyRange.upperBound(key - MAX_RUNS));
  } catch {
    // Saving the draft fails too, and says so.
  }
}

/** Newest first. */
export async function listRuns(): Promise<PastRun[]> {
  return (await (await openStorage()).getAll('history')).toReversed();
}
