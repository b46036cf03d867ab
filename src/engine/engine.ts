import type { CompiledModule } from '../protocol/compiled-module.ts';
import type {
  Cells,
  CellsRequest,
  ConsoleLine,
  EngineApi,
  ImportOutcome,
  Result,
  RunOutcome,
  RunRequest,
  TableFile,
} from '../protocol/messages.ts';
import { ProblemError, messageOf, type Problem } from '../protocol/problem.ts';
import { mayUseTable } from '../sql/mentions.ts';
import { splitScript, type Statement } from '../sql/script.ts';
import { HiveException } from '../udf/exceptions.ts';
import type { Surroundings } from './adapter/binder.ts';
import { Registry } from './adapter/registry.ts';
import { UserConsole } from './adapter/user-console.ts';
import { locateError } from './adapter/user-module.ts';
import { isNumber } from './duckdb/cell-text.ts';
import { SqlError } from './duckdb/connection.ts';
import { displayType } from './duckdb/hive-type.ts';
import type { DuckDB } from './duckdb/instance.ts';
import type { ResultSet } from './duckdb/result-set.ts';
import { ScalarFunctions } from './duckdb/scalar-functions.ts';
import { Session } from './session.ts';
import { shorten } from './show-value.ts';
import { sqlSpan } from './sql/prepared-text.ts';
import { withoutInternalNames } from './sql/sql-problem.ts';
import { listScriptTables } from './tables/describe.ts';

/** What the engine needs from the place that it runs in. */
export interface Host {
  readonly library: readonly CompiledModule[];
  log(line: ConsoleLine): void;
  /** Blocks, because a function reads its files while DuckDB waits for it. */
  readText(content: Blob): string;
}

/** How a run or an import ended, if not well. */
type Ending = Pick<RunOutcome, 'problem' | 'stopped' | 'spent'>;

/** Runs scripts and keeps their results. The page must wait for one call before it makes the next. */
export class Engine implements EngineApi {
  private readonly surroundings: Surroundings;
  private readonly functions: ScalarFunctions;
  private readonly results = new Map<number, ResultSet>();
  private session: Promise<Session>;
  private files: readonly TableFile[] = [];
  private warnings = new Map<string, Problem>();
  private nextResultId = 0;
  private interrupted = false;

  constructor(
    duck: DuckDB,
    private readonly host: Host,
  ) {
    const console: UserConsole = new UserConsole(
      (line) => host.log(line),
      (error) => locateError(this.surroundings.registry.modules, error),
    );
    this.surroundings = {
      duck,
      console,
      registry: new Registry(host.library, console.api),
      files: { readFile: (name) => this.readFile(name) },
      // A statement that is planned twice warns twice.
      warn: (problem) => this.warnings.set(JSON.stringify(problem), problem),
    };
    this.functions = new ScalarFunctions(duck);
    this.session = this.openSession();
  }

  async run(request: RunRequest): Promise<RunOutcome> {
    const { registry, console } = this.surroundings;
    const results: Result[] = [];
    let statementsRun = 0;
    let ending: Ending = { stopped: false, spent: false };
    let tables: RunOutcome['tables'] = [];
    this.interrupted = false;
    this.files = request.files;
    this.warnings = new Map();
    console.clear();
    for (const result of this.results.values()) result.destroy();
    this.results.clear();

    try {
      const session = await (request.selection ? this.session : this.cleanSlate());
      const sql = request.sql.slice(request.selection?.start, request.selection?.end);
      registry.loadMain(request.udfs);
      await session.tables.provide(
        request.files.filter((file) => mayUseTable(sql, file.table)),
        request.inlineTables,
      );
      for (const statement of splitScript(request.sql, request.selection)) {
        if (this.interrupted) throw new SqlError('INTERRUPT Error: Interrupted');
        const start = performance.now();
        const rows = await session.run(statement, request.embedded);
        if (rows?.kind === 'rows')
          results.push(this.keep(rows, statement, performance.now() - start));
        else rows?.destroy();
        statementsRun++;
      }
    } catch (error) {
      ending = endingOf(error);
    }
    this.interrupted = false;
    if (!ending.spent) tables = await listScriptTables(await this.session);
    return {
      ...ending,
      results,
      statementsRun,
      tables,
      warnings: [...this.warnings.values()],
      functions: registry.describe(),
      linesOmitted: console.linesOmitted,
    };
  }

  interrupt(): void {
    this.interrupted = true;
  }

  readCells({ result, rows, columns, maxLength = Infinity }: CellsRequest): Cells {
    const cells = this.results.get(result)?.cells(rows, columns) ?? [];
    return cells.map((row) => row.map((cell) => cell && shorten(cell, maxLength)));
  }

  async importFile(file: TableFile): Promise<ImportOutcome> {
    this.interrupted = false;
    try {
      return await (await this.session).tables.load(file);
    } catch (error) {
      const {
        problem = { title: 'Stopped', message: `${file.fileName} was not imported.`, spans: [] },
        spent,
      } = endingOf(error);
      return { problem, spent };
    }
  }

  private openSession(): Promise<Session> {
    // Opening is never interrupted: half a database would be of no use to the next run.
    let isOpen = false;
    return Session.open(
      this.surroundings,
      this.functions,
      () => isOpen && this.interrupted,
    ).finally(() => (isOpen = true));
  }

  private async cleanSlate(): Promise<Session> {
    const session = await this.session;
    this.surroundings.registry.clear();
    this.functions.forgetCalls();
    if (session.touched.database) {
      session.database.close();
      this.session = this.openSession();
    } else {
      await session.clear();
    }
    return this.session;
  }

  private keep(rows: ResultSet, statement: Statement, elapsedMs: number): Result {
    const id = this.nextResultId++;
    this.results.set(id, rows);
    const columns = rows.columns.map(({ name, type }) => ({
      name: withoutInternalNames(name),
      type: displayType(type),
      numeric: isNumber(type),
    }));
    return {
      id,
      columns,
      elapsedMs,
      statement: sqlSpan(statement),
      rowCount: rows.rowCount,
      truncated: rows.truncated,
    };
  }

  private readFile(name: string): string {
    const wanted = name.replace(/^\.\//, '').toLowerCase();
    const file = this.files.find(
      ({ fileName, table }) => fileName.toLowerCase() === wanted || table === wanted,
    );
    if (file) return this.host.readText(file.content);
    throw new HiveException(
      `There is no file "${name}". Import it, or use one of: ${this.files.map(({ fileName }) => fileName).join(', ')}.`,
    );
  }
}

function endingOf(error: unknown): Ending {
  if (error instanceof ProblemError)
    return { problem: error.problem, stopped: false, spent: false };
  if (error instanceof SqlError && error.kind === 'INTERRUPT')
    return { stopped: true, spent: false };

  // wasm memory never shrinks, and after a crash it cannot be trusted, so both need a new engine.
  const isMemory =
    /out of memory|bad_alloc|allocat/i.test(
      `${error instanceof SqlError ? error.kind : ''} ${messageOf(error)}`,
    ) || !(error instanceof Error);
  const problem: Problem = isMemory
    ? {
        title: 'Out of memory',
        message: 'This needs more than the 3 GB that the engine can have in a browser.',
        hint: 'Try fewer rows or smaller values. The engine has restarted, and your tables are still there.',
        spans: [],
      }
    : {
        title: 'The engine crashed',
        message: messageOf(error),
        hint: 'It has restarted, and your tables are still there.',
        spans: [],
      };
  return { problem, stopped: false, spent: true };
}
