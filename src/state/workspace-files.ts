import { saveFile } from '../data/save-file.ts';
import { messageOf } from '../protocol/problem.ts';
import { UnreadableError, type Bundle } from '../workspace/format.ts';
import { storeDraft } from './autosave.ts';
import { closeDialog } from './dialogs.ts';
import { importFiles } from './imports.ts';
import { navigate } from './navigation.ts';
import { notify } from './notices.ts';

export async function downloadWorkspace(bundle: Bundle): Promise<void> {
  const file = await (await import('../workspace/workspace-file.ts')).packFile(bundle);
  saveFile(file, file.name);
}

/** Takes files that were picked or dropped. A workspace becomes a draft, and anything else a table. */
export async function receiveFiles(files: readonly File[]): Promise<void> {
  const data: File[] = [];
  for (const file of files) {
    const mayBeOwn = /\.(json|zip)$/i.test(file.name);
    if (!(mayBeOwn && (await openFile(file, file.name.includes('.udf'))))) data.push(file);
  }
  await importFiles(data);
}

/** Gives false if the file turns out to be something else, unless it was `expected` to be ours. */
export async function openFile(file: File, expected: boolean): Promise<boolean> {
  try {
    const bundle = await (await import('../workspace/workspace-file.ts')).unpackFile(file);
    if (!bundle && !expected) return false;
    if (!bundle) throw new UnreadableError('It is not a workspace file, or it is cut short.');
    closeDialog();
    navigate({ kind: 'draft', value: await storeDraft(bundle) });
  } catch (error) {
    notify({
      topic: 'open',
      tone: 'error',
      title: `${file.name} cannot be opened`,
      lines: [messageOf(error)],
    });
  }
  return true;
}
