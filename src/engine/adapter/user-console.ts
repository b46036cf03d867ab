import { MAX_CONSOLE_LINES, type ConsoleLine } from '../../protocol/messages.ts';
import type { Span } from '../../protocol/problem.ts';
import { shorten, showValue } from '../show-value.ts';

const MAX_LINE_LENGTH = 10_000;
const MAX_COPIED_LENGTH = 300;

/** The `console` that users' code sees. Lines go out at once, so an endless loop still shows them. */
export class UserConsole {
  /** While above zero, calls are dropped. */
  mutes = 0;
  readonly api: Pick<Console, 'warn' | 'error'>;
  private count = 0;
  private copies: string[] | undefined;

  constructor(
    private readonly send: (line: ConsoleLine) => void,
    private readonly locate: (error: Error) => Span | undefined,
  ) {
    const [log, warn, error] = (['log', 'warn', 'error'] as const).map(
      (level) =>
        (...values: unknown[]) =>
          this.print(level, values),
    );
    const api = {
      ...console,
      log,
      warn: warn!,
      error: error!,
      info: log,
      debug: log,
      dir: log,
      table: log,
      trace: log,
    };
    this.api = api;
  }

  get linesOmitted(): number {
    return Math.max(0, this.count - MAX_CONSOLE_LINES);
  }

  async whileMuted<Value>(work: () => Promise<Value>): Promise<Value> {
    this.mutes++;
    return work().finally(() => this.mutes--);
  }

  /** Also gives the trace the lines that some work prints. */
  copyingTo<Value>(lines: string[], work: () => Value): Value {
    this.copies = lines;
    try {
      return work();
    } finally {
      this.copies = undefined;
    }
  }

  clear(): void {
    this.count = 0;
  }

  private print(level: ConsoleLine['level'], values: unknown[]): void {
    if (this.mutes > 0 || ++this.count > MAX_CONSOLE_LINES) return;
    const text = values
      .map((value) => (typeof value === 'string' ? value : showValue(value, MAX_LINE_LENGTH)))
      .join(' ');
    this.copies?.push(shorten(text, MAX_COPIED_LENGTH));
    this.send({ level, text: shorten(text, MAX_LINE_LENGTH), span: this.locate(new Error()) });
  }
}
