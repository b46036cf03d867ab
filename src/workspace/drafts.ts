import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { nanoid } from 'nanoid';
import type { ImportReport } from '../protocol/imports.ts';
import type { TableFile } from '../protocol/messages.ts';
import { parseWorkspace, type Workspace } from './format.ts';

export interface ImportedFile extends TableFile {
  readonly report: ImportReport;
}

/** Which draft a tab is editing, and the save of it that the tab last saw. */
export interface DraftHandle {
  readonly id: string;
  readonly revision: number;
}

export interface Draft extends DraftHandle {
  readonly savedAt: number;
  readonly workspace: Workspace;
  readonly files: readonly ImportedFile[];
}

/** A file's content is stored apart, so that saving on each keystroke does not write it again. */
export type StoredDraft = Omit<Draft, 'files'> & {
  readonly files: readonly Omit<ImportedFile, 'content'>[];
};

export interface PastRun extends Pick<Workspace, 'title' | 'udfs' | 'sql'> {
  readonly at: number;
}

interface Schema extends DBSchema {
  drafts: { key: string; value: StoredDraft; indexes: { savedAt: number } };
  /** By the file's version. */
  contents: { key: string; value: Blob };
  /** The code of runs that have started and not finished. */
  unfinished: { key: string; value: true };
  history: { key: number; value: PastRun };
}

let database: Promise<IDBPDatabase<Schema>> | undefined;

export async function openStorage(): Promise<IDBPDatabase<Schema>> {
  return (database ??= openDB<Schema>('udf-playground', 1, {
    upgrade(created) {
      created.createObjectStore('drafts', { keyPath: 'id' }).createIndex('savedAt', 'savedAt');
      created.createObjectStore('contents');
      created.createObjectStore('unfinished');
      created.createObjectStore('history', { autoIncrement: true });
    },
  }));
}

export function newDraftHandle(): DraftHandle {
  return { id: nanoid(10), revision: 0 };
}

/** Newest first. */
export async function listDrafts(): Promise<StoredDraft[]> {
  return (await (await openStorage()).getAllFromIndex('drafts', 'savedAt')).toReversed();
}

export async function loadDraft(id: string): Promise<Draft | undefined> {
  const transaction = (await openStorage()).transaction(['drafts', 'contents']);
  const stored = await transaction.objectStore('drafts').get(id);
  if (!stored) return undefined;
  const files = await Promise.all(
    stored.files.map(async (file) => {
      const content = await transaction.objectStore('contents').get(file.version);
      return content ? [{ ...file, content }] : [];
    }),
  );
  return { ...stored, workspace: parseWorkspace(stored.workspace), files: files.flat() };
}

/**
 * Saves over the revision that `handle` saw. If another tab has saved since, this becomes a new
 * draft, so that neither loses its work: the handle that comes back then has another id.
 */
export async function saveDraft(
  handle: DraftHandle,
  workspace: Workspace,
  files: readonly ImportedFile[],
): Promise<DraftHandle> {
  const transaction = (await openStorage()).transaction('drafts', 'readwrite');
  const stored = await transaction.store.get(handle.id);
  const { id, revision } =
    stored && stored.revision !== handle.revision ? newDraftHandle() : handle;
  const described = files.map(({ content: _content, ...description }) => description);
  await Promise.all([
    transaction.store.put({
      id,
      revision: revision + 1,
      savedAt: Date.now(),
      workspace,
      files: described,
    }),
    transaction.done,
  ]);
  return { id, revision: revision + 1 };
}

/** Apart from the draft itself, so that a file too large to store does not cost the code its save. */
export async function saveContents(files: readonly ImportedFile[]): Promise<void> {
  const storage = await openStorage();
  for (const { version, content } of files) {
    if ((await storage.getKey('contents', version)) === undefined)
      await storage.put('contents', content, version);
  }
}
