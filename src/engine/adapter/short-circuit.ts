import type { DataType } from '../../udf/data-type.ts';
import type { BoundArgument } from '../duckdb/bound-arguments.ts';
import type { Pointer } from '../duckdb/heap.ts';
import type { DuckDB } from '../duckdb/instance.ts';
import type { Reader } from '../duckdb/leaves.ts';
import type { Bind, BoundCall } from '../duckdb/scalar-functions.ts';
import { planWriter } from '../duckdb/writers.ts';
import { LAZY, LAZY_PARTS } from '../sql/lazy-call.ts';
import { ValueError } from '../value-error.ts';
import type { Binder } from './binder.ts';
import type { BoundSite } from './bound-site.ts';

// DuckDB computes a call's arguments in order, over the same chunk, and a CASE computes its THEN
// only for the rows that its WHEN lets through. So `f(a, g(b))` is rewritten as
//
//     call('f', 'EL', begin(a), keep(CASE WHEN gate() THEN g(b) END))
//
// `begin` starts a frame with the arguments that cost nothing. Each `gate` tries `evaluate` on the
// rows, and opens for those that ask for the next argument. `keep` adds that argument to the frame.
// Then `call` evaluates every row for real. Nested calls make a stack of frames.

/** A `begin` or a `keep`. Its SQL type carries its id, which is how `call` finds it when it is bound. */
interface Part {
  readonly args: readonly BoundArgument[];
  call?: LazyCall;
}

interface LazyCall {
  readonly site: BoundSite;
  /** The positions among the function's arguments of those that `begin` has, and of the rest. */
  readonly eager: readonly number[];
  readonly lazy: readonly number[];
}

const FINISHED = -1;
/** Thrown through `evaluate` when it asks for what is not computed. Made once, as a stack is costly. */
const NOT_COMPUTED = new Error('This argument is not computed yet');

/** One chunk on its way through a call. */
class Frame {
  private readonly vectors: Pointer[] = [];
  /** For each lazy argument that has arrived, the rows that it was computed for. */
  private readonly computed = new Map<number, Uint8Array>();
  /** The argument that each row asked for last, or FINISHED. */
  private readonly asked: Int32Array;
  private missing = FINISHED;
  private hasRead = false;

  constructor(
    private readonly call: LazyCall,
    private readonly size: number,
    eager: readonly Pointer[],
  ) {
    call.eager.forEach((position, index) => (this.vectors[position] = eager[index]!));
    this.asked = new Int32Array(size);
  }

  /** Which rows need the next lazy argument. */
  probe(): Uint8Array {
    const { lazy, site } = this.call;
    const [previous, next] = [lazy[this.computed.size - 1], lazy[this.computed.size]];
    const readers = this.readers();
    for (let row = 0; row < this.size; row++) {
      if (previous !== undefined && this.asked[row] !== previous) continue;
      this.missing = FINISHED;
      this.hasRead = false;
      site.probe(readers, row);
      this.asked[row] = this.missing;
      if (previous === undefined && !this.hasRead) {
        // It decided before seeing any value, so it would decide the same on every row.
        this.asked.fill(this.missing);
        break;
      }
    }
    return this.rowsAskingFor(next);
  }

  keep(vector: Pointer): void {
    const position = this.call.lazy[this.computed.size]!;
    this.vectors[position] = vector;
    this.computed.set(position, this.rowsAskingFor(position));
  }

  finish(result: Pointer): void {
    this.missing = FINISHED;
    // Checked as each result is written, because `evaluate` may have caught what `get` threw.
    const check = (): void => {
      if (this.missing === FINISHED) return;
      throw new ValueError(
        `It read argument ${this.missing + 1} after a later one, and by then the engine had skipped it for this row.`,
        'With shortCircuit, read the arguments from left to right. Columns and literals can be read in any order.',
      );
    };
    const isComputed = (position: number, row: number): boolean =>
      this.computed.get(position)?.[row] !== 0;
    const countSkipped = (rows: number): number => {
      let skipped = 0;
      for (const flags of this.computed.values())
        for (let row = 0; row < rows; row++) skipped += 1 - flags[row]!;
      return skipped;
    };
    this.call.site.execute(this.vectors, this.size, result, {
      readers: this.readers(),
      check,
      isComputed,
      countSkipped,
    });
  }

  private rowsAskingFor(position: number | undefined): Uint8Array {
    const flags = new Uint8Array(this.size);
    for (let row = 0; row < this.size; row++) flags[row] = Number(this.asked[row] === position);
    return flags;
  }

  private readers(): Reader[] {
    const { site, lazy, eager } = this.call;
    return Array.from({ length: lazy.length + eager.length }, (_, position) => {
      const vector = this.vectors[position];
      const read = vector === undefined ? undefined : site.openReader(position, vector, this.size);
      const rows = this.computed.get(position);
      return (row) => {
        if (read && (!rows || rows[row])) {
          this.hasRead = true;
          return read(row);
        }
        if (this.missing === FINISHED) this.missing = position;
        throw NOT_COMPUTED;
      };
    });
  }
}

/** The four functions that sql/lazy-call.ts writes into a query. */
export class ShortCircuit {
  private readonly parts = new Map<string, Part>();
  private frames: Frame[] = [];
  private serial = 0;

  constructor(
    private readonly duck: DuckDB,
    private readonly binder: Binder,
  ) {}

  get functions(): [name: string, bind: Bind][] {
    return [
      [
        LAZY_PARTS.begin,
        (args) =>
          this.bindPart(args, (part, vectors, size) =>
            this.frames.push(new Frame(part.call!, size, vectors)),
          ),
      ],
      [LAZY_PARTS.gate, () => this.bindGate()],
      [LAZY_PARTS.keep, (args) => this.bindKeep(args)],
      [LAZY_PARTS.call, (args) => this.bindCall(args)],
    ];
  }

  /** Drops what a statement left behind, as one that failed does. */
  endStatement(): void {
    this.parts.clear();
    this.frames = [];
  }

  private get top(): Frame {
    return this.frames.at(-1)!;
  }

  private bindPart(
    args: readonly BoundArgument[],
    run: (part: Part, vectors: readonly Pointer[], size: number) => void,
  ): BoundCall {
    const id = `part${this.serial++}`;
    // Folding works only now, while these arguments are being bound.
    const part: Part = { args: args.map((arg) => ({ ...arg, fold: constantly(arg.fold()) })) };
    this.parts.set(id, part);
    const returnType: DataType = {
      kind: 'struct',
      fields: [{ name: id, type: { kind: 'boolean' } }],
    };
    return { returnType, volatile: true, execute: (vectors, size) => run(part, vectors, size) };
  }

  private bindKeep(args: readonly BoundArgument[]): BoundCall {
    this.binder.lazyDepth--;
    return this.bindPart(args, (_, [vector]) => this.top.keep(vector!));
  }

  private bindGate(): BoundCall {
    this.binder.lazyDepth++;
    const returnType: DataType = { kind: 'boolean' };
    const openWriter = planWriter(this.duck, returnType);
    return {
      returnType,
      volatile: true,
      execute: (_vectors, _size, result) => {
        const { write } = openWriter(result);
        this.top.probe().forEach((isOpen, row) => write(row, isOpen === 1));
      },
    };
  }

  private bindCall([nameArg, layoutArg, ...partArgs]: readonly BoundArgument[]): BoundCall {
    const layout = String(layoutArg?.fold()?.value).split('');
    const parts = partArgs.map(({ type }) =>
      this.parts.get(type.id === 'STRUCT' ? type.fields[0]!.name : '')!,
    );
    const positions = (isLazy: boolean): number[] =>
      layout.flatMap((letter, position) => ((letter === LAZY) === isLazy ? position : []));
    const [eager, lazy] = [positions(false), positions(true)];

    const args: BoundArgument[] = [];
    const arrived = parts.flatMap((part) => part.args);
    [...eager, ...lazy].forEach(
      (position, index) => (args[position] = { ...arrived[index]!, location: nameArg?.location }),
    );
    const site = this.binder.bind(String(nameArg?.fold()?.value), args);
    parts[0]!.call = { site, eager, lazy };
    return {
      returnType: site.returnType,
      label: site.label,
      volatile: true,
      execute: (_vectors, _size, result) => this.frames.pop()!.finish(result),
    };
  }
}

function constantly<Value>(value: Value): () => Value {
  return () => value;
}
