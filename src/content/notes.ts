/** The heading of a bundled notes.md is its workspace's title. */
export function splitNotes(markdown: string): { title: string; notes: string } {
  const [, title = '', notes = ''] = /^# (.*)\n+([^]*)/.exec(markdown) ?? [];
  return { title, notes };
}
