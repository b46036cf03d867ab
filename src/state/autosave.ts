import { create } from 'zustand';
import { messageOf } from '../protocol/problem.ts';
import { formatAddress } from '../workspace/address.ts';
import { newDraftHandle, saveContents, saveDraft, type DraftHandle } from '../workspace/drafts.ts';
import { notify } from './notices.ts';
import { useWorkspace, type WorkspaceState } from './workspace.ts';

/** The draft that edits go to. An example or a link has none until it is edited. */
interface Target {
  handle: DraftHandle | undefined;
  /** The latest edit that is not yet being saved. */
  pending: WorkspaceState | undefined;
}

export const useSaveState = create<{
  readonly state: 'unedited' | 'saved' | 'failed';
  readonly draftId?: string;
}>(() => ({ state: 'unedited' }));

let target: Target = { handle: undefined, pending: undefined };
let saving: Promise<void> = Promise.resolve();

/** Says which draft the workspace that is about to open is, if any. */
export function saveTo(handle: DraftHandle | undefined): void {
  target = { handle, pending: undefined };
  useSaveState.setState({ state: handle ? 'saved' : 'unedited', draftId: handle?.id });
}

export function whenSaved(): Promise<void> {
  return saving;
}

/** Saves at once, with no delay to lose work in. Edits made during a save go into the next. */
export function scheduleSave(state: WorkspaceState = useWorkspace.getState()): void {
  if (state.embed) return;
  const current = target;
  const isWaiting = current.pending !== undefined;
  current.pending = state;
  if (!isWaiting) saving = saving.then(() => save(current));
}

async function save(into: Target): Promise<void> {
  const { workspace, files } = into.pending!;
  const before = into.handle;
  into.pending = undefined;
  try {
    into.handle = await saveDraft(before ?? newDraftHandle(), workspace, files);
    if (into === target) announce(before, into.handle);
    await saveContents(files);
  } catch (error) {
    const wasFailing = useSaveState.getState().state === 'failed';
    useSaveState.setState({ state: 'failed' });
    if (wasFailing) return;
    const cause =
      error instanceof DOMException && error.name === 'QuotaExceededError'
        ? "This browser's storage is full."
        : `This browser's storage is blocked (${messageOf(error)}).`;
    notify({
      topic: 'storage',
      tone: 'warning',
      title: 'Your work is not being saved',
      lines: [cause, 'Everything else works. To keep your work, use Share.'],
    });
    return;
  }
  if (into === target) useSaveState.setState({ state: 'saved' });
}

function announce(before: DraftHandle | undefined, { id }: DraftHandle): void {
  if (id === before?.id) return;
  useSaveState.setState({ draftId: id });
  // Back then leads to the example or link as it was.
  history.pushState(
    null,
    '',
    formatAddress({ target: { kind: 'draft', value: id }, embed: false }),
  );
  if (before) {
    notify({
      topic: 'storage',
      tone: 'warning',
      title: 'Another tab has changed this draft',
      lines: ['Your edits here go on in a copy, so both versions are in Drafts.'],
    });
  }
}

useWorkspace.subscribe((state, previous) => {
  if (
    state.opened === previous.opened &&
    (state.workspace !== previous.workspace || state.files !== previous.files)
  )
    scheduleSave(state);
});

addEventListener('beforeunload', (event) => {
  if (useSaveState.getState().state === 'failed') event.preventDefault();
});
