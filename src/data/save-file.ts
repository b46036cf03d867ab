/** Hands a file to the browser's downloads. */
export function saveFile(content: Blob, fileName: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
