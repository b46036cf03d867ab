import { notify } from './notices.ts';

/** Gives whether it worked, and tells the user if not. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    notify({
      topic: 'clipboard',
      tone: 'warning',
      title: 'The browser did not allow copying',
      lines: ['It allows that only on https and localhost. Select the text and copy it yourself.'],
    });
    return false;
  }
}
