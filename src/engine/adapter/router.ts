import type { Connection } from '../duckdb/connection.ts';
import type { Bind } from '../duckdb/scalar-functions.ts';
import { CONSTRUCTOR_NAMES } from '../sql/constructors.ts';
import type { Route } from '../sql/rewrite.ts';
import type { Binder } from './binder.ts';
import type { Registry } from './registry.ts';
import { hasOwnClose } from './table.ts';

/**
 * Makes the registry's functions callable in one database. DuckDB can neither replace nor drop a
 * function, so each name is registered once, and asks the registry what it means at every call site.
 */
export class Router {
  private readonly registered = new Set<string>();
  /** Names that cannot be registered as they are, because they mean something to DuckDB already. */
  private readonly taken: ReadonlySet<string>;

  constructor(
    private readonly register: (name: string, bind: Bind) => void,
    private readonly registry: Registry,
    private readonly binder: Binder,
    builtIns: BuiltInNames,
  ) {
    this.taken = new Set([
      ...builtIns.functions,
      ...builtIns.keywords,
      ...CONSTRUCTOR_NAMES,
      'date',
    ]);
  }

  route(name: string): Route | undefined {
    const definition = this.registry.lookup(name);
    if (!definition) return undefined;
    // A macro could hide a built-in too, but DuckDB's own macros would then call it.
    const sqlName = this.taken.has(name) ? `udf:${name}` : name;
    if (!this.registered.has(sqlName)) {
      this.register(sqlName, (args) => this.binder.bind(name, args));
      this.registered.add(sqlName);
    }
    const { contract, owner } = definition;
    return {
      sqlName,
      shortCircuit: owner.annotations.shortCircuit === true,
      isAggregate: contract === 'aggregate',
      table: contract === 'table' ? { closes: hasOwnClose(owner) } : undefined,
    };
  }
}

export interface BuiltInNames {
  readonly functions: ReadonlySet<string>;
  readonly keywords: ReadonlySet<string>;
}

export async function readBuiltInNames(connection: Connection): Promise<BuiltInNames> {
  const names = async (sql: string): Promise<Set<string>> =>
    new Set((await connection.rows(sql)).map(([name]) => name!.toLowerCase()));
  return {
    functions: await names('SELECT DISTINCT function_name FROM duckdb_functions()'),
    keywords: await names(
      "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'",
    ),
  };
}
