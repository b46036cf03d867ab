import { planCellText } from './cell-text.ts';
import type { DuckField } from './duck-type.ts';
import type { Pointer } from './heap.ts';
import type { DuckDB } from './instance.ts';

export interface Range {
  readonly start: number;
  readonly end: number;
}

interface Chunk extends Range {
  readonly handle: Pointer;
}

/** The rows of a result, kept as DuckDB's chunks until someone asks for their text. */
export class ResultSet {
  /** There were more rows than may be held. */
  truncated = false;
  private chunks: Chunk[] = [];

  constructor(
    private readonly duck: DuckDB,
    /** `changes` is the one-cell count that INSERT, UPDATE and DELETE give. */
    readonly kind: 'rows' | 'changes' | 'nothing',
    readonly columns: readonly DuckField[],
    private readonly maxRows: number,
  ) {}

  get rowCount(): number {
    return Math.min(this.chunks.at(-1)?.end ?? 0, this.maxRows);
  }

  /** Takes ownership of a chunk. */
  append(handle: Pointer): void {
    const start = this.rowCount;
    const end = start + this.duck.api.data_chunk_get_size(handle);
    this.chunks.push({ handle, start, end });
    this.truncated = end > this.maxRows;
  }

  /** The exact text of a block of cells, row by row. */
  cells(
    rows: Range = { start: 0, end: Infinity },
    columns: Range = { start: 0, end: Infinity },
  ): (string | null)[][] {
    const plans = this.columns
      .slice(columns.start, columns.end)
      .map(({ type }) => planCellText(this.duck, type));
    const end = Math.min(rows.end, this.rowCount);
    const cells: (string | null)[][] = [];
    for (const chunk of this.chunks) {
      if (chunk.end <= rows.start || chunk.start >= end) continue;
      const readers = plans.map((open, index) =>
        open(
          this.duck.api.data_chunk_get_vector(chunk.handle, columns.start + index),
          chunk.end - chunk.start,
        ),
      );
      for (let row = Math.max(rows.start, chunk.start); row < Math.min(end, chunk.end); row++) {
        cells.push(readers.map((read) => read(row - chunk.start)));
      }
    }
    return cells;
  }

  destroy(): void {
    for (const { handle } of this.chunks) this.duck.api.destroy_data_chunk(handle);
    this.chunks = [];
  }
}
