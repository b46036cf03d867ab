import type { Remote } from 'comlink';
import * as v from 'valibot';
import type { ConsoleLine, EngineApi } from '../protocol/messages.ts';
import { Sandbox, SandboxEnded } from './sandbox.ts';

/** How long Stop waits for the engine to stop by itself, which keeps its tables loaded. */
const GRACE_MS = 120;

export interface ClientEvents {
  onLine(line: ConsoleLine): void;
  /** The engine was replaced, and the results that it held are gone. */
  onRestart(): void;
}

type Send = (engine: Remote<EngineApi>) => Promise<unknown>;

/** The page's engine. It does one job at a time, and replaces a sandbox that is stuck or spent. */
export class EngineClient {
  private sandbox: Sandbox;
  private queue: Promise<unknown> = Promise.resolve();
  private current: Promise<unknown> | undefined;
  private isUsed = false;

  constructor(private readonly events: ClientEvents) {
    this.sandbox = this.createSandbox();
  }

  /** Waits for the engine to be up. One that failed to start gets another try. */
  async ready(): Promise<void> {
    if (this.sandbox.ended) this.restart();
    await this.sandbox.ready;
  }

  /** Does a job that Stop can end, after those that were asked for before it. */
  work<Reply>(schema: v.GenericSchema<unknown, Reply>, send: Send): Promise<Reply> {
    const job = this.queue.then(async () => {
      await this.ready();
      this.isUsed = true;
      const reply = this.sandbox.call(schema, send);
      this.current = reply.catch(() => {});
      try {
        return await reply;
      } finally {
        this.current = undefined;
      }
    });
    this.queue = job.catch(() => {});
    return job;
  }

  /** Asks for something that takes no time, without waiting for the job under way. */
  read<Reply>(schema: v.GenericSchema<unknown, Reply>, send: Send): Promise<Reply> {
    return this.sandbox.call(schema, send);
  }

  /** Ends the job under way: by asking, or else by force, as an endless loop in a function needs. */
  async stop(): Promise<void> {
    const { current } = this;
    if (!current) return;
    this.read(v.unknown(), (engine) => engine.interrupt()).catch(() => {});
    await Promise.race([current, new Promise((resolve) => setTimeout(resolve, GRACE_MS))]);
    if (this.current === current) this.restart();
  }

  /** Makes sure that no code has run in the engine, so that one workspace cannot reach another. */
  freshen(): void {
    if (this.isUsed) this.restart();
  }

  restart(): void {
    this.sandbox.end(new SandboxEnded('stopped'));
    this.sandbox = this.createSandbox();
    this.isUsed = false;
    this.events.onRestart();
  }

  private createSandbox(): Sandbox {
    return new Sandbox((line) => this.events.onLine(line));
  }
}
