import type { TextRange } from '../../protocol/compiled-module.ts';
import type { Span } from '../../protocol/problem.ts';
import type { Statement } from '../../sql/script.ts';
import type { Token } from '../../sql/tokens.ts';
import { originOf } from './pieces.ts';
import type { CallText, Rewritten } from './rewrite.ts';

export function sqlSpan({ start, end }: TextRange): Span {
  return { file: 'sql', start, end };
}

/** Leads from the positions that DuckDB reports back to what the user typed. */
export class PreparedText {
  private utf8?: Uint8Array;

  constructor(
    readonly statement: Statement,
    readonly rewritten: Rewritten,
  ) {}

  /** DuckDB's parser counts characters, and the rest of it counts bytes. */
  tokenAt(position: number, unit: 'bytes' | 'characters'): Token {
    const offset = this.origin(position, unit);
    const { tokens } = this.statement;
    return tokens.find((token) => token.end > offset) ?? tokens.at(-1)!;
  }

  /**
   * The calls that DuckDB may be planning, given where it parsed the arguments. That is one call,
   * or all those without arguments, or none when the call is inside a view or a macro.
   */
  callsOf(name: string, locations: readonly (number | undefined)[]): CallText[] {
    const calls = this.rewritten.calls.filter((call) => call.name === name);
    const location = locations.find((known) => known !== undefined);
    if (location === undefined)
      return calls.filter((call) => call.args.length === locations.length);
    const offset = this.origin(location, 'bytes');
    // Calls are listed outside in, so the last that holds the offset is the innermost.
    const innermost = calls.findLast(
      ({ brackets }) => brackets.start <= offset && offset < brackets.end,
    );
    return innermost
      ? [innermost]
      : calls
          .filter((call) => call.args.length === locations.length - 1 && call.start > offset)
          .slice(0, 1);
  }

  private origin(position: number, unit: 'bytes' | 'characters'): number {
    const { sql, pieces } = this.rewritten;
    this.utf8 ??= new TextEncoder().encode(sql);
    const before =
      unit === 'bytes'
        ? new TextDecoder().decode(this.utf8.subarray(0, position))
        : Array.from(sql).slice(0, position).join('');
    return originOf(pieces, before.length);
  }
}
