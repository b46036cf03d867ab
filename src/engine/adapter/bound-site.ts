import { ProblemError, type Problem, type Span } from '../../protocol/problem.ts';
import type { TraceEvent } from '../../protocol/trace.ts';
import type { DataType } from '../../udf/data-type.ts';
import type { DuckType } from '../duckdb/duck-type.ts';
import type { Pointer } from '../duckdb/heap.ts';
import type { Write } from '../duckdb/leaf-writers.ts';
import type { Reader } from '../duckdb/leaves.ts';
import { countNulls, planReader, type OpenReader } from '../duckdb/readers.ts';
import type { BoundCall } from '../duckdb/scalar-functions.ts';
import { planWriter, type OpenWriter } from '../duckdb/writers.ts';
import { FirstCalls } from '../trace/first-calls.ts';
import type { SiteRecord } from '../trace/site-record.ts';
import type { Surroundings } from './binder.ts';
import type { Batch, CallSite } from './call-site.ts';
import { CallTexts } from './call-texts.ts';
import { isEngineFault } from './failures.ts';

interface SiteOptions {
  readonly name: string;
  readonly types: readonly DuckType[];
  readonly volatile: boolean;
  readonly record: SiteRecord;
  /** Where the statement begins. */
  readonly statementStart: number | undefined;
  open(): CallSite;
  explain(thrown: unknown, span: Span | undefined): Problem;
}

/** Arguments of which some are not computed on some rows. */
export interface PartialArguments {
  readonly readers: readonly Reader[];
  /** Throws if the current row has read one that is not. */
  check(): void;
  isComputed(position: number, row: number): boolean;
  /** How many values of the first rows were not computed. They look like NULL in their vectors. */
  countSkipped(rows: number): number;
}

/** Joins a call site to DuckDB's vectors. */
export class BoundSite implements BoundCall {
  readonly returnType: DataType;
  readonly volatile: boolean;
  label?: string;
  private site: CallSite | undefined;
  private readonly openReaders: readonly OpenReader[];
  private readonly openWriter: OpenWriter;
  private readonly firstCalls: FirstCalls;
  private readonly texts: CallTexts;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly options: SiteOptions,
  ) {
    this.site = options.open();
    this.returnType = this.site.returnType;
    this.volatile = options.volatile;
    this.openReaders = options.types.map((type) => planReader(surroundings.duck, type, 'value'));
    this.openWriter = planWriter(surroundings.duck, this.returnType);
    this.firstCalls = new FirstCalls(options.record);
    this.texts = new CallTexts(surroundings.duck, options.name, options.types, this.returnType);
    const { site } = this;
    options.record.returns = this.returnType;
    options.record.display = (children) => displayOf(site, options.name, children);
  }

  /** Its statement is over. A plan that outlives that, as PREPARE's does, gets a new instance. */
  expire(): void {
    this.site = undefined;
  }

  /** How a plan shows this call. */
  display(children: string[]): string {
    try {
      return displayOf(this.current(), this.options.name, children);
    } catch (thrown) {
      throw new ProblemError(this.options.explain(thrown, this.site?.span));
    }
  }

  openReader(position: number, vector: Pointer, size: number): Reader {
    return this.openReaders[position]!(vector, size);
  }

  execute(
    given: readonly Pointer[],
    size: number,
    result: Pointer,
    partial?: PartialArguments,
  ): void {
    const vectors = given.slice(0, this.options.types.length);
    const writer = this.openWriter(result);
    const checkedWrite: Write = (row, value) => {
      partial?.check();
      writer.write(row, value);
    };
    const args =
      partial?.readers ??
      vectors.map((vector, position) => this.openReader(position, vector, size));
    const batch: Batch = { args, write: partial ? checkedWrite : writer.write, row: 0, end: size };
    const { record } = this.options;
    const isOwnTrace = record.call.definition.contract === 'aggregate';
    const events = record.wantsCalls && !isOwnTrace ? new Map<number, TraceEvent>() : undefined;
    const start = performance.now();
    let failure: { thrown: unknown } | undefined;
    try {
      try {
        if (events) this.firstCalls.evaluate(this.current(), batch, events);
        this.current().evaluate(batch);
      } finally {
        partial?.check();
      }
    } catch (thrown) {
      failure = { thrown };
    }
    // After a failure too, so that the trace can read the results that came before it.
    if (!isEngineFault(failure?.thrown)) writer.flush?.();
    record.counts.elapsedMs += performance.now() - start;
    const problem = failure && this.options.explain(failure.thrown, this.site?.span);

    const rows = failure ? batch.row + 1 : size;
    const shown = vectors.slice(0, record.call.types.length);
    if (!isOwnTrace) this.count(shown, result, rows);
    record.counts.nullArguments -= partial?.countSkipped(rows) ?? 0;
    if (!events && !problem) return;
    const chunk = {
      vectors: shown,
      result,
      isComputed: (position: number, row: number) => partial?.isComputed(position, row) !== false,
    };
    if (events) this.texts.fill(events, chunk);
    if (!problem) return;
    const { statementStart } = this.options;
    record.failure = {
      ...problem,
      detail: {
        label: 'Failing call',
        lines: [this.site?.failingCall?.() ?? this.texts.call(chunk, batch.row)],
      },
      fix:
        isOwnTrace || record.call.folded || statementStart === undefined
          ? undefined
          : this.texts.oneRowQuery(chunk, batch.row, statementStart),
    };
    throw new ProblemError(record.failure);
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

  private count(vectors: readonly Pointer[], result: Pointer, rows: number): void {
    const { duck } = this.surroundings;
    const { counts } = this.options.record;
    counts.callCount += rows;
    counts.nullResults += countNulls(duck, result, rows);
    for (const vector of vectors) counts.nullArguments += countNulls(duck, vector, rows);
  }
}

function displayOf(site: CallSite, name: string, children: string[]): string {
  return String(site.display?.(children) ?? `${name}(${children.join(', ')})`);
}

function discard(): void {}
