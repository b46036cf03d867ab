import { tokenize, type Token } from '../../sql/tokens.ts';
import { groupTokens, tokensOf, type Node } from '../../sql/tree.ts';

/** A stretch of the SQL that DuckDB is given. */
export interface Piece {
  readonly text: string;
  /** The offset in the user's script that this stands for. */
  readonly origin: number;
  /** The rewriter wrote it. */
  readonly added: boolean;
}

/** Nodes for SQL that the rewriter writes around the user's own. Its tokens take no room in the script. */
export function written(
  { start }: { readonly start: number },
  ...parts: (string | readonly Node[])[]
): Node[] {
  return groupTokens(
    parts.flatMap((part) =>
      typeof part === 'string'
        ? tokenize(part).map((token) => ({ ...token, start, end: start, gap: ' ' }))
        : tokensOf(part),
    ),
  );
}

export function isWritten({ start, end }: Node): boolean {
  return start === end;
}

export function kept(token: Token): Piece[] {
  if (isWritten(token)) return [added(` ${token.text} `, token)];
  return [
    { text: token.gap, origin: token.start - token.gap.length, added: false },
    { text: token.text, origin: token.start, added: false },
  ];
}

export function added(text: string, at: { readonly start: number }): Piece {
  return { text, origin: at.start, added: true };
}

export function joined(parts: readonly Piece[][], at: { readonly start: number }): Piece[] {
  return parts.flatMap((part, index) => (index === 0 ? part : [added(',', at), ...part]));
}

/** The offset in the user's script that an offset in the rewritten SQL came from. */
export function originOf(pieces: readonly Piece[], offset: number): number {
  let remaining = offset;
  for (const piece of pieces) {
    if (remaining < piece.text.length) return piece.origin + (piece.added ? 0 : remaining);
    remaining -= piece.text.length;
  }
  return pieces.at(-1)?.origin ?? 0;
}
