import type { TextRange } from '../../protocol/compiled-module.ts';
import type { Progress } from '../../protocol/imports.ts';
import { ProblemError, type Problem, type Span } from '../../protocol/problem.ts';
import { UDFArgumentTypeException } from '../../udf/exceptions.ts';
import type { MapredContext } from '../../udf/generic-udf.ts';
import type { BoundArgument } from '../duckdb/bound-arguments.ts';
import { displayType, hiveType } from '../duckdb/hive-type.ts';
import type { DuckDB } from '../duckdb/instance.ts';
import { planShuffle } from '../duckdb/shuffle.ts';
import { sqlSpan, type PreparedText } from '../sql/prepared-text.ts';
import type { CallText } from '../sql/rewrite.ts';
import type { Tracer } from '../trace/tracer.ts';
import { BoundSite } from './bound-site.ts';
import type { Argument, Definition } from './call-site.ts';
import { explainFailure } from './failures.ts';
import { OncePerRow } from './once-per-row.ts';
import type { Registry } from './registry.ts';
import type { UserConsole } from './user-console.ts';
import { classSpan } from './user-module.ts';
import { unwrap, type Unwrapped } from './wrapping.ts';

/** What the call sites of a run share. */
export interface Surroundings {
  readonly duck: DuckDB;
  readonly registry: Registry;
  readonly console: UserConsole;
  readonly tracer: Tracer;
  readonly files: MapredContext;
  warn(problem: Problem): void;
  progress(progress: Progress): void;
}

/** In a plan, the call site with index 3 is named `udf_site_3`. */
export const SITE_PREFIX = 'udf_site_';

export interface ExplainedSite {
  readonly display: string;
  readonly call: CallText | undefined;
  readonly folded: boolean;
}

interface OpenStatement {
  readonly text: PreparedText;
  /** The sites in the order that they were bound, each under a key that tells it from others. */
  readonly sites: { readonly key: string; readonly site: BoundSite }[];
  /** While DuckDB plans the statement again, the sites that it has not yet asked for. */
  reusable: OpenStatement['sites'];
}

/** Gives each call in a statement a call site of its own, and closes them when the statement ends. */
export class Binder {
  /** How many lazy arguments the call that is being bound lies inside. */
  lazyDepth = 0;
  /** While a statement is being explained, collects its call sites. */
  explained: ExplainedSite[] | undefined;
  private statement?: OpenStatement;
  private wasRun = false;
  private closers: (() => void)[] = [];
  private readonly oncePerRow = new OncePerRow();

  constructor(private readonly surroundings: Surroundings) {}

  /** Call it again for the same statement to plan that again with the sites that it has. */
  beginStatement(text: PreparedText): void {
    const sites = this.statement?.sites ?? [];
    this.statement = { text, sites, reusable: [...sites] };
    this.lazyDepth = 0;
    this.oncePerRow.beginPlanning(text);
  }

  /** DuckDB plans once more before it runs a statement that reads a file or the clock. */
  expectReplanning(): void {
    if (this.statement) this.beginStatement(this.statement.text);
  }

  /** Closes every site, and gives the first failure to do so. */
  endStatement(wasRun: boolean): Problem | undefined {
    this.wasRun = wasRun;
    const closers = this.closers;
    for (const { site } of this.statement?.sites ?? []) site.expire();
    this.closers = [];
    this.statement = undefined;
    let failure: Problem | undefined;
    for (const close of closers) {
      try {
        close();
      } catch (thrown) {
        failure ??= explainFailure(thrown, {
          subject: 'close',
          span: undefined,
          modules: this.surroundings.registry.modules,
        });
      }
    }
    this.surroundings.tracer.endStatement();
    return failure;
  }

  bind(name: string, bound: readonly BoundArgument[]): BoundSite {
    const { statement } = this;
    const calls =
      statement?.text.callsOf(
        name,
        bound.map((arg) => arg.location),
      ) ?? [];
    const spans = calls.map(sqlSpan);
    const definition = this.surroundings.registry.lookup(name);
    if (!definition)
      throw new ProblemError({
        title: 'Unknown name',
        message: `The function ${name} does not exist.`,
        spans,
      });
    let unwrapped: Unwrapped;
    try {
      unwrapped = unwrap(name, definition, bound);
    } catch (thrown) {
      throw new ProblemError(
        explainFailure(thrown, { subject: name, span: spans[0], modules: [] }),
      );
    }
    if (definition.perRow) this.oncePerRow.admit(name, calls, unwrapped.args);

    const key = JSON.stringify([name, calls[0]?.start, bound.map((arg) => arg.type)]);
    const index = statement?.reusable.findIndex((candidate) => candidate.key === key) ?? -1;
    if (index >= 0) return statement!.reusable.splice(index, 1)[0]!.site;

    const site = this.open(name, definition, bound, unwrapped, calls);
    statement?.sites.push({ key, site });
    if (this.explained) {
      const [call] = calls;
      // Arguments are bound first, so a call inside this one has its display string already.
      const inner = (arg: TextRange): string | undefined =>
        this.explained?.find(
          (other) => other.call?.start === arg.start && other.call.end === arg.end,
        )?.display;
      const children =
        call?.args.map((arg) => inner(arg) ?? arg.text) ??
        bound.map(({ type }) => displayType(type));
      const folded = !site.volatile && bound.every((arg) => arg.foldable);
      site.label =
        SITE_PREFIX + (this.explained.push({ display: site.display(children), call, folded }) - 1);
    }
    return site;
  }

  private open(
    name: string,
    definition: Definition,
    vectors: readonly BoundArgument[],
    { args: bound, width, form, neighbours }: Unwrapped,
    calls: readonly CallText[],
  ): BoundSite {
    const { registry } = this.surroundings;
    const spans = calls.map(sqlSpan);
    // In `x.f(y)` the first argument stands outside the brackets.
    const typedArgs = calls[0]?.args.length === bound.length ? calls[0].args : [];

    const explain = (thrown: unknown, span: Span | undefined): Problem => {
      const problem = explainFailure(thrown, { subject: name, span, modules: registry.modules });
      const atFault =
        thrown instanceof UDFArgumentTypeException ? typedArgs[thrown.getArgumentId()] : undefined;
      const inSql = problem.spans.some(
        ({ start, file }) => file === 'sql' && calls.some((call) => call.start === start),
      );
      return {
        ...problem,
        spans: [...problem.spans, ...(atFault ? [sqlSpan(atFault)] : inSql ? [] : spans)],
      };
    };

    // Folding would run the call although no row may ever read it.
    const isConstant = vectors.every((arg) => arg.foldable);
    const volatile = definition.perRow || (isConstant && this.lazyDepth > 0);
    const record = this.surroundings.tracer.record({
      name,
      definition,
      text: calls[0],
      types: bound.map(({ type }) => displayType(type)),
      constants: bound.map((arg) => arg.foldable),
      folded: isConstant && !volatile,
    });

    let isBinding = true;
    try {
      const args = bound.map((arg, index): Argument => {
        const typed = typedArgs[index];
        let constant: ReturnType<Argument['constant']>;
        return {
          type: hiveType(arg.type),
          typed: typed && { text: typed.text, span: sqlSpan(typed) },
          constant: () => (isBinding ? (constant ??= arg.fold()) : constant),
        };
      });
      record.args = args;
      const files: MapredContext = {
        readFile: (file) => {
          record.filesRead.add(file);
          return this.surroundings.files.readFile(file);
        },
      };
      const open = (): ReturnType<Definition['open']> =>
        definition.open({
          name,
          args,
          spans,
          files,
          record,
          form,
          neighbours,
          shuffle: (type) => planShuffle(this.surroundings.duck, type),
          warn: (problem) => this.surroundings.warn(problem),
          wasRun: () => this.wasRun,
          onClose: (close) => this.closers.push(close),
        });
      return new BoundSite(this.surroundings, {
        name,
        types: vectors.slice(0, width).map((arg) => arg.type),
        volatile,
        record,
        statementStart: this.statement?.text.statement.start,
        open,
        explain,
      });
    } catch (thrown) {
      throw new ProblemError((record.failure = explain(thrown, classSpan(definition.owner))));
    } finally {
      isBinding = false;
    }
  }
}
