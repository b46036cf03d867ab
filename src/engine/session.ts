import type { CompiledModule } from '../protocol/compiled-module.ts';
import { MAX_RESULT_ROWS } from '../protocol/messages.ts';
import { ProblemError, type Problem } from '../protocol/problem.ts';
import { embeddedSource, splitScript, type Statement } from '../sql/script.ts';
import { isWord, tokenize } from '../sql/tokens.ts';
import { Binder, type ExplainedSite, type Surroundings } from './adapter/binder.ts';
import { runsPerRow } from './adapter/call-site.ts';
import { Router } from './adapter/router.ts';
import { ShortCircuit } from './adapter/short-circuit.ts';
import { Database } from './database.ts';
import { SqlError } from './duckdb/connection.ts';
import type { ResultSet } from './duckdb/result-set.ts';
import type { Bind, ScalarFunctions } from './duckdb/scalar-functions.ts';
import { effectsOf, onlyPlans } from './sql/effects.ts';
import {
  createFunction,
  describeFunction,
  dropFunction,
  showFunctions,
} from './sql/function-commands.ts';
import { parseHiveStatement, type HiveStatement } from './sql/hive-statements.ts';
import { PreparedText, sqlSpan } from './sql/prepared-text.ts';
import { rewrite } from './sql/rewrite.ts';
import { sqlProblem } from './sql/sql-problem.ts';
import { refuseUnsupported } from './sql/unsupported.ts';
import { DataTables } from './tables/data-tables.ts';
import { ValueError } from './value-error.ts';

/** These two copy or merge expressions, and so change how often a volatile call runs. */
const UNSAFE_OPTIMIZERS = 'in_clause,common_subexpressions';

/** A database, and the running of a script's statements in it. */
export class Session {
  readonly tables: DataTables;
  /** What has happened since the last clean slate. */
  touched = { script: false, database: false };
  private readonly binder: Binder;
  private readonly shortCircuit: ShortCircuit;
  private readonly router: Router;
  private readonly macros = new Set<string>();
  private disabledOptimizers = '';

  private constructor(
    readonly database: Database,
    private readonly surroundings: Surroundings,
    private readonly functions: ScalarFunctions,
    keywords: readonly string[],
  ) {
    const register = (name: string, bind: Bind): boolean =>
      functions.register(database.own, name, bind);
    this.tables = new DataTables(surroundings, database.own);
    this.binder = new Binder(surroundings);
    this.shortCircuit = new ShortCircuit(surroundings.duck, this.binder);
    this.router = new Router(register, surroundings.registry, this.binder, keywords);
    for (const [name, bind] of this.shortCircuit.functions) register(name, bind);
  }

  static async open(
    surroundings: Surroundings,
    functions: ScalarFunctions,
    shouldStop: () => boolean,
  ): Promise<Session> {
    const database = await Database.open(surroundings.duck, shouldStop);
    const keywords = await database.own.rows(
      "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'",
    );
    return new Session(
      database,
      surroundings,
      functions,
      keywords.map(([word]) => word!),
    );
  }

  /** Undoes the script, unless it has `touched.database`: then only a new session will do. */
  async clear(): Promise<void> {
    if (this.touched.script) await this.database.clearScript();
    await this.tables.dropChanged();
    this.touched.script = false;
    this.macros.clear();
  }

  /** Runs one statement. A user's mistake is thrown as a ProblemError. */
  async run(
    statement: Statement,
    embedded: ReadonlyMap<number, CompiledModule>,
  ): Promise<ResultSet | undefined> {
    const hive = parseHiveStatement(statement);
    if (!hive) return this.query(statement);
    const sql = await this.command(hive, statement, embedded);
    if (sql === undefined) return undefined;
    try {
      return await this.database.script.query(sql);
    } catch (error) {
      throw error instanceof SqlError && !error.endsRun
        ? new ProblemError({
            title: 'The query failed',
            message: error.message,
            spans: [sqlSpan(statement)],
          })
        : error;
    }
  }

  /** Carries out one of Hive's statements, and gives the query for its result if it has one. */
  private async command(
    hive: HiveStatement,
    statement: Statement,
    embedded: ReadonlyMap<number, CompiledModule>,
  ): Promise<string | undefined> {
    const { registry } = this.surroundings;
    if (hive.kind === 'describe')
      return describeFunction(hive, registry, await this.builtInNames());
    if (hive.kind === 'show') return showFunctions(hive, registry, await this.builtInNames());
    if (hive.kind === 'create') createFunction(hive, registry);
    if (hive.kind === 'drop') dropFunction(hive, registry, await this.builtInNames());
    if (hive.kind === 'compile')
      registry.loadEmbedded(embedded.get(hive.code.start)!, embeddedSource(hive.code).placement);
    if (hive.kind === 'add' || (hive.kind === 'create' && hive.hasResources)) {
      const message = 'Classes come from functions.ts, and a function can read any imported file.';
      this.surroundings.warn({
        title: 'Nothing needs loading',
        message,
        spans: [sqlSpan(statement)],
      });
    }
    return undefined;
  }

  /** Asked only when needed: listing them takes as long as a small query's whole start. */
  private async builtInNames(): Promise<ReadonlySet<string>> {
    const rows = await this.database.own.rows(
      "SELECT DISTINCT lower(function_name) FROM duckdb_functions() WHERE NOT starts_with(function_name, 'udf:')",
    );
    return new Set(rows.map(([name]) => name!).filter((name) => !this.router.ownsName(name)));
  }

  /** The plan of a query as JSON, and its call sites. Functions are initialized again, in silence. */
  async explain(statement: Statement): Promise<{ json: string; sites: ExplainedSite[] }> {
    const sites: ExplainedSite[] = (this.binder.explained = []);
    const prefix = tokenize('EXPLAIN (FORMAT JSON) ').map((token) => ({
      ...token,
      start: statement.start,
      end: statement.start,
    }));
    const [first, ...rest] = statement.tokens;
    try {
      return {
        json: await this.silently(
          { ...statement, tokens: [...prefix, { ...first!, gap: ' ' }, ...rest] },
          (rows) => rows.cells().at(-1)![1]!,
        ),
        sites,
      };
    } finally {
      this.binder.explained = undefined;
    }
  }

  /** Runs a query of the playground's own that must see what the script sees. */
  peek<Value>(sql: string, read: (rows: ResultSet) => Value): Promise<Value> {
    return this.silently(splitScript(sql)[0]!, read);
  }

  private async silently<Value>(
    statement: Statement,
    read: (rows: ResultSet) => Value,
  ): Promise<Value> {
    const rows = await this.surroundings.console.whileMuted(() => this.withCallSites(statement));
    try {
      return read(rows);
    } finally {
      rows.destroy();
    }
  }

  private async query(statement: Statement): Promise<ResultSet> {
    refuseUnsupported(statement);
    const effects = effectsOf(statement);
    this.touched.script ||= effects.touchesScript;
    this.touched.database ||= effects.touchesDatabase;
    this.tables.markChanged(effects.writes);
    await this.prepareFunctions();
    const result = await this.withCallSites(statement);
    if (effects.macro?.exists) this.macros.add(effects.macro.name);
    else if (effects.macro) this.macros.delete(effects.macro.name);
    return result;
  }

  private async withCallSites(statement: Statement): Promise<ResultSet> {
    let result: ResultSet;
    let closeFailure: Problem | undefined;
    let wasRun = false;
    try {
      result = await this.planAndRun(statement, new Set());
      wasRun = !onlyPlans(statement);
    } finally {
      this.shortCircuit.endStatement();
      closeFailure = this.binder.endStatement(wasRun);
    }
    if (!closeFailure) return result;
    result.destroy();
    throw new ProblemError(closeFailure);
  }

  private async prepareFunctions(): Promise<void> {
    const entries = this.surroundings.registry.entries();
    for (const [name] of entries) this.router.route(name);
    const wanted = entries.some(([, { owner }]) => runsPerRow(owner.annotations))
      ? UNSAFE_OPTIMIZERS
      : '';
    if (wanted !== this.disabledOptimizers)
      await this.database.own.execute(`SET disabled_optimizers = '${wanted}'`);
    this.disabledOptimizers = wanted;
  }

  private async planAndRun(
    statement: Statement,
    hiveMaps: ReadonlySet<number>,
  ): Promise<ResultSet> {
    const text = new PreparedText(
      statement,
      rewrite(statement, {
        route: (name) => this.router.route(name),
        macros: this.macros,
        hiveMaps,
      }),
    );
    this.binder.beginStatement(text);
    try {
      return await this.database.script.query(text.rewritten.sql, {
        maxRows: MAX_RESULT_ROWS,
        onPlanned: () => this.binder.expectReplanning(),
      });
    } catch (error) {
      const cause = this.functions.causeOf(error);
      if (cause instanceof ValueError)
        throw new ProblemError({
          title: 'The query failed',
          message: cause.message,
          hint: cause.hint,
          spans: [sqlSpan(statement)],
        });
      if (!(cause instanceof SqlError) || cause.endsRun) throw cause;

      const at =
        cause.kind === 'Binder' && cause.position !== undefined
          ? text.tokenAt(cause.position, 'bytes')
          : undefined;
      if (at && isWord(at, 'map') && !hiveMaps.has(at.start))
        return this.planAndRun(statement, new Set([...hiveMaps, at.start]));
      throw new ProblemError(sqlProblem(cause, text));
    }
  }
}
