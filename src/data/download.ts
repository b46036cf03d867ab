declare global {
  /** In the single-file build, the address of each packed file, by its path in the site. */
  var packedFiles: Record<string, string> | undefined;
}

export const IS_SINGLE_FILE = import.meta.env.MODE === 'single-file';

const downloads = new Map<string, Promise<Blob>>();

/** Fetches one of the site's own files, once. A failure is forgotten, so that the next call tries again. */
export function download(url: string): Promise<Blob> {
  async function fetchBlob(): Promise<Blob> {
    try {
      const response = await fetch(globalThis.packedFiles?.[url] ?? url);
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      return await response.blob();
    } catch (cause) {
      downloads.delete(url);
      throw new Error(
        `${url.split('/').at(-1)} could not be downloaded. Check the connection and run again.`,
        { cause },
      );
    }
  }
  const blob = downloads.get(url) ?? fetchBlob();
  downloads.set(url, blob);
  return blob;
}
