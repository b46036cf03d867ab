import copy from 'clipboard-copy';
import { notify } from './notices.ts';

/** Gives whether it worked, and tells the user if not. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await copy(text);
    return true;
  } catch {
    notify({
      topic: 'clipboard',
      tone: 'warning',
      title: 'The browser did not allow copying',
      lines: ['Select the text and copy it yourself.'],
    });
    return false;
  }
}
