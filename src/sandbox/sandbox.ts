import { wrap, type Remote } from 'comlink';
import wasmUrl from 'duckdb.wasm?url';
import * as v from 'valibot';
import engineUrl from 'virtual:engine-url';
import { downloadBytes } from '../data/download.ts';
import { EngineEventSchema } from '../protocol/boot.ts';
import type { EngineApi } from '../protocol/engine-api.ts';
import type { Progress } from '../protocol/imports.ts';
import type { ConsoleLine } from '../protocol/messages.ts';
import { createFrame, type Frame } from './frame.ts';

/** Counted from the end of the download. A worker that a browser refuses to start reports nothing. */
const START_TIMEOUT_MS = 60_000;

/** Why a sandbox can answer no more. */
export class SandboxEnded extends Error {
  constructor(
    readonly reason: 'stopped' | 'crashed' | 'failed',
    message = '',
  ) {
    super(message);
  }
}

export interface SandboxEvents {
  onLine(line: ConsoleLine): void;
  onProgress(progress: Progress): void;
}

/** One engine in one sandboxed frame, from its start to its end. */
export class Sandbox {
  readonly ready: Promise<void>;
  ended: SandboxEnded | undefined;
  private readonly frame: Frame = createFrame(() => this.end(new SandboxEnded('crashed')));
  private readonly channel = new MessageChannel();
  private readonly engine: Remote<EngineApi> = wrap(this.channel.port1);
  private readonly waiting = new Set<(error: SandboxEnded) => void>();

  constructor(private readonly events: SandboxEvents) {
    this.ready = this.untilEnded(this.start());
    this.ready.catch((error: Error) => this.end(new SandboxEnded('failed', error.message)));
  }

  /** Makes a call, and checks the reply. It rejects with SandboxEnded if no reply can come. */
  async call<Reply>(
    schema: v.GenericSchema<unknown, Reply>,
    send: (engine: Remote<EngineApi>) => Promise<unknown>,
  ): Promise<Reply> {
    await this.ready;
    return v.parse(schema, await this.untilEnded(send(this.engine)));
  }

  end(reason: SandboxEnded): void {
    this.ended ??= reason;
    this.frame.remove();
    this.channel.port1.close();
    for (const reject of this.waiting) reject(this.ended);
  }

  private async start(): Promise<void> {
    const [wasm] = await Promise.all([
      downloadBytes(wasmUrl),
      downloadBytes(engineUrl).then((script) =>
        this.frame.start(script, { port: this.channel.port2 }),
      ),
    ]);
    this.channel.port1.postMessage(wasm);
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const timer = setTimeout(
      () =>
        reject(
          new Error(
            'The engine did not start. This browser may not allow workers in a sandboxed frame.',
          ),
        ),
      START_TIMEOUT_MS,
    );
    this.channel.port1.addEventListener('message', ({ data }) => {
      const { success, output } = v.safeParse(EngineEventSchema, data);
      if (!success) return;
      if (output.event === 'line') this.events.onLine(output.line);
      else if (output.event === 'progress') this.events.onProgress(output.progress);
      else if (output.event === 'ready') resolve();
      else reject(new Error(`The engine did not start: ${output.message}`));
    });
    this.channel.port1.start();
    return promise.finally(() => clearTimeout(timer));
  }

  private untilEnded<Value>(work: Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      if (this.ended) reject(this.ended);
      this.waiting.add(reject);
      work.then(resolve, reject).finally(() => this.waiting.delete(reject));
    });
  }
}
