import type { Statement } from '../../sql/script.ts';
import { isSymbol, isWord, nameOf, stringOf, wordOf } from '../../sql/tokens.ts';
import { DATA_CATALOG } from '../database.ts';

/** What a statement may leave behind. Each answer errs on the side of more. */
export interface Effects {
  /** It may have made something in the script's catalog or on its connection. */
  readonly touchesScript: boolean;
  /** It may have changed something that only a new database undoes, such as a setting. */
  readonly touchesDatabase: boolean;
  /** The names, in lower case, of the tables that it may have changed. */
  readonly writes: readonly string[];
  /** The macro that it creates or drops. */
  readonly macro?: { readonly name: string; readonly exists: boolean };
}

const QUERIES = new Set(
  'select from with values table describe desc summarize show explain unpivot'.split(' '),
);
const CONTAINED = new Set(
  'pivot create insert update delete merge truncate drop begin start commit end rollback abort prepare execute deallocate'.split(
    ' ',
  ),
);
const WRITING_WORDS = 'insert update delete merge truncate drop index create setseed'.split(' ');

export function effectsOf({ tokens }: Statement): Effects {
  const has = (...words: string[]): boolean => tokens.some((token) => isWord(token, ...words));
  const isQuery = QUERIES.has(wordOf(tokens[0])) || isSymbol(tokens[0], '(');
  if (isQuery && !has(...WRITING_WORDS, 'analyze'))
    return { touchesScript: false, touchesDatabase: false, writes: [] };

  const writes = tokens.flatMap((token, index) => {
    const isRead =
      isWord(tokens[index - 1], 'from', 'join') && !isWord(tokens[index - 2], 'delete');
    return isRead ? [] : ((nameOf(token) ?? stringOf(token))?.toLowerCase() ?? []);
  });
  const isContained = CONTAINED.has(wordOf(tokens[0])) || isWord(tokens[0], 'with');
  const dropsMacro = has('drop') && has('macro', 'function', 'schema');
  return {
    touchesScript: true,
    touchesDatabase: !isContained || dropsMacro || has('secret') || writes.includes(DATA_CATALOG),
    writes,
    macro: macroOf(tokens),
  };
}

function macroOf(tokens: Statement['tokens']): Effects['macro'] {
  const keyword = tokens.slice(0, 5).findIndex((token) => isWord(token, 'macro', 'function'));
  if (keyword < 0 || !isWord(tokens[0], 'create', 'drop')) return undefined;
  const name = nameOf(
    tokens.slice(keyword + 1).find((token) => !isWord(token, 'if', 'not', 'exists')),
  );
  return name === undefined
    ? undefined
    : { name: name.toLowerCase(), exists: isWord(tokens[0], 'create') };
}

/** Whether DuckDB plans the statement's calls without asking for their rows. */
export function onlyPlans({ tokens }: Statement): boolean {
  const endsInLimitZero = isWord(tokens.at(-2), 'limit') && tokens.at(-1)?.text === '0';
  return (
    storesCalls(tokens) ||
    endsInLimitZero ||
    isWord(tokens[0], 'describe', 'desc', 'explain', 'prepare')
  );
}

/** Whether it makes a view or a macro, whose calls are made by later statements. */
export function storesCalls(tokens: Statement['tokens']): boolean {
  return (
    isWord(tokens[0], 'create') &&
    tokens.slice(0, 5).some((token) => isWord(token, 'view', 'macro', 'function'))
  );
}
