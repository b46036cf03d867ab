import { ProblemError, type Problem, type Span } from '../../protocol/problem.ts';
import { UDFArgumentException } from '../../udf/exceptions.ts';
import * as udf from '../../udf/index.ts';
import { shorten, showValue } from '../show-value.ts';
import { ValueError } from '../value-error.ts';
import { locateError, type UserModule } from './user-module.ts';

const MAX_MESSAGE_LENGTH = 4000;

/** Advice for the JavaScript errors that UDF authors meet most. */
const HINTS: readonly (readonly [RegExp, string])[] = [
  [
    /properties of null|is null\b|null is not/,
    'SQL NULL arrives as null. Check for it first, and return null if there is no answer.',
  ],
  [
    /mix BigInt|convert .*BigInt/,
    'A SQL bigint is a JavaScript bigint. Write literals as 1n. Math does not take one, and Number(x) keeps only 15 digits.',
  ],
  [
    /\.get(List|Map|Struct|AllStruct|Primitive)\w* is not a function/,
    'That inspector has no such method. It may be of another category: check it with instanceof first. The editor lists its methods when you type the dot.',
  ],
  [
    /properties of undefined \(reading '(get|getTypeName|getCategory|isConstant|getConstantValue)'|can't access property "(get|getTypeName|getCategory)"/,
    'That argument is missing, or its inspector was never kept. Check args.length first in initialize, also in the code that builds an error message.',
  ],
  [
    /properties of undefined|is undefined/,
    'Something has no value yet. If it is a field, assign it with this.name = … before it is used.',
  ],
  [
    /\.(get(UTC)?(FullYear|Month|Date|Day|Hours|Minutes|Time)|toISOString) is not a function/,
    'Dates here are Temporal values, and not Date objects. Use .year, .month, .day and .toString().',
  ],
  [
    /\.get is not a function/,
    'Only evaluate in a GenericUDF has arguments with get(). Elsewhere they are the values themselves.',
  ],
  [
    /\w\[\w+\]\.\w+ is not a function/,
    'In evaluate of a GenericUDF, an argument is not yet its value: write args[0].get().',
  ],
  [
    /context is not defined|no module/,
    "To read an imported file, extend GenericUDF and call context.readFile('name') in configure(context).",
  ],
  [
    /^(TypeError: .*Invalid URL|TypeError: URL constructor|SyntaxError: .*JSON|RangeError: Invalid|URIError)/,
    'This input is not what the code expects. Test for it, or catch the error and return null.',
  ],
  [/serialize a BigInt/, 'JSON has no bigint. Convert it with Number(x) or String(x) first.'],
  [/call stack|too much recursion/, 'A function calls itself without end, or too deeply.'],
];

/** Whether DuckDB itself broke. Nothing that is in its memory can be trusted after that. */
export function isEngineFault(thrown: unknown): boolean {
  return (
    thrown instanceof WebAssembly.RuntimeError ||
    Object.prototype.toString.call(thrown) === '[object WebAssembly.Exception]'
  );
}

interface Suspect {
  /** Such as the function's name. */
  readonly subject: string;
  /** Where to point when the error does not say. */
  readonly span: Span | undefined;
  readonly modules: readonly UserModule[];
}

/** Explains anything that was thrown while users' code ran, or while its values were copied. */
export function explainFailure(thrown: unknown, { subject, span, modules }: Suspect): Problem {
  if (isEngineFault(thrown)) throw thrown;
  if (thrown instanceof ProblemError) return thrown.problem;
  const text = textOf(thrown);
  const at = (text === undefined ? undefined : locateError(modules, thrown)) ?? span;
  const spans = at ? [at] : [];
  if (thrown instanceof ValueError)
    return { title: `${subject} failed`, message: thrown.message, hint: thrown.hint, spans };
  if (text === undefined) {
    const hint =
      "Throw an Error, as in throw new HiveException('…'), and this message can show the line.";
    return {
      title: `${subject} failed`,
      message: `It threw ${showValue(thrown, 200)}.`,
      hint,
      spans,
    };
  }

  const message = shorten(text, MAX_MESSAGE_LENGTH);
  const missing = /^ReferenceError: (\w+) is not defined/.exec(message)?.[1];
  const hint =
    missing && missing in udf
      ? `Add ${missing} to the import from 'udf'.`
      : HINTS.find(([pattern]) => pattern.test(message))?.[1];
  return {
    title:
      thrown instanceof UDFArgumentException
        ? `Wrong arguments for ${subject}`
        : `${subject} failed`,
    message,
    hint,
    spans,
  };
}

/** Undefined for what is no Error, or is one whose getters throw. */
function textOf(thrown: unknown): string | undefined {
  try {
    return thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : undefined;
  } catch {
    return undefined;
  }
}
