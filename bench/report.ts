export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

export function ms(time: number): string {
  return time < 20 ? time.toFixed(1) : Math.round(time).toLocaleString('en-US');
}

export function times(ratio: number): string {
  return `${ratio.toFixed(ratio < 3 ? 2 : 1)}×`;
}

export function verdict(target: string, isMet: boolean): string {
  return isMet ? target : `${target}, missed`;
}

/** Starts a Markdown table, and gives the function that adds a row. */
export function table(...headings: string[]): (...cells: string[]) => void {
  const row = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
  console.log();
  row(...headings);
  row(...headings.map(() => '-'));
  return row;
}
