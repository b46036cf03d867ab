import { ProblemError, type Problem, type Span } from '../../protocol/problem.ts';
import { quoteString } from '../../sql/quote.ts';
import type { DataType } from '../../udf/data-type.ts';
import { cellText, kindOf } from '../duckdb/cell-text.ts';
import type { DuckType } from '../duckdb/duck-type.ts';
import type { Pointer } from '../duckdb/heap.ts';
import type { Write } from '../duckdb/leaf-writers.ts';
import type { Reader } from '../duckdb/leaves.ts';
import { planReader, type OpenReader } from '../duckdb/readers.ts';
import type { BoundCall } from '../duckdb/scalar-functions.ts';
import { planWriter, type OpenWriter } from '../duckdb/writers.ts';
import { shorten } from '../show-value.ts';
import type { Surroundings } from './binder.ts';
import type { Batch, CallSite } from './call-site.ts';
import { isEngineFault } from './failures.ts';

const MAX_ARGUMENT_LENGTH = 200;

interface SiteOptions {
  readonly name: string;
  readonly types: readonly DuckType[];
  readonly volatile: boolean;
  open(): CallSite;
  explain(thrown: unknown, span: Span | undefined): Problem;
}

/** Arguments of which some are not computed on some rows. */
export interface PartialArguments {
  readonly readers: readonly Reader[];
  /** Throws if the current row has read one that is not. */
  check(): void;
  isComputed(position: number, row: number): boolean;
}

/** Joins a call site to DuckDB's vectors. */
export class BoundSite implements BoundCall {
  readonly returnType: DataType;
  readonly volatile: boolean;
  label?: string;
  private site: CallSite | undefined;
  private readonly openReaders: readonly OpenReader[];
  private readonly openWriter: OpenWriter;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly options: SiteOptions,
  ) {
    this.site = options.open();
    this.returnType = this.site.returnType;
    this.volatile = options.volatile;
    this.openReaders = options.types.map((type) => planReader(surroundings.duck, type, 'value'));
    this.openWriter = planWriter(surroundings.duck, this.returnType);
  }

  /** Its statement is over. A plan that outlives that, as PREPARE's does, gets a new instance. */
  expire(): void {
    this.site = undefined;
  }

  /** How a plan shows this call. */
  display(children: string[]): string {
    try {
      return String(
        this.current().display?.(children) ?? `${this.options.name}(${children.join(', ')})`,
      );
    } catch (thrown) {
      throw new ProblemError(this.options.explain(thrown, this.site?.span));
    }
  }

  openReader(position: number, vector: Pointer, size: number): Reader {
    return this.openReaders[position]!(vector, size);
  }

  execute(
    vectors: readonly Pointer[],
    size: number,
    result: Pointer,
    partial?: PartialArguments,
  ): void {
    const writer = this.openWriter(result);
    const checkedWrite: Write = (row, value) => {
      partial?.check();
      writer.write(row, value);
    };
    const args =
      partial?.readers ??
      vectors.map((vector, position) => this.openReader(position, vector, size));
    const batch: Batch = { args, write: partial ? checkedWrite : writer.write, row: 0, end: size };
    try {
      try {
        this.current().evaluate(batch);
      } finally {
        partial?.check();
      }
      writer.flush?.();
    } catch (thrown) {
      const problem = this.options.explain(thrown, this.site?.span);
      const texts = vectors.map((vector, position) =>
        partial?.isComputed(position, batch.row) === false
          ? '…'
          : this.argumentText(position, vector, size, batch.row),
      );
      throw new ProblemError({
        ...problem,
        detail: { label: 'Failing call', lines: [`${this.options.name}(${texts.join(', ')})`] },
      });
    }
  }

  /** Evaluates a row only to see what it reads. Its result, its logs and its errors come later. */
  probe(args: readonly Reader[], row: number): void {
    const { console } = this.surroundings;
    console.mutes++;
    try {
      this.current().evaluate({ args, row, end: row + 1, write: discard });
    } catch (thrown) {
      if (isEngineFault(thrown)) throw thrown;
    } finally {
      console.mutes--;
    }
  }

  private current(): CallSite {
    return (this.site ??= this.options.open());
  }

  private argumentText(position: number, vector: Pointer, size: number, row: number): string {
    const type = this.options.types[position]!;
    const text = cellText(
      type,
      planReader(this.surroundings.duck, type, 'text')(vector, size)(row),
    );
    if (text === null) return 'NULL';
    const isBare = type.id === 'BOOLEAN' || ['number', 'nested'].includes(kindOf(type));
    return isBare
      ? shorten(text, MAX_ARGUMENT_LENGTH)
      : quoteString(shorten(text, MAX_ARGUMENT_LENGTH));
  }
}

function discard(): void {}
