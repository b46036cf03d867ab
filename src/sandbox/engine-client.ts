import type { Remote } from 'comlink';
import * as v from 'valibot';
import type { EngineApi } from '../protocol/engine-api.ts';
import { ProblemError } from '../protocol/problem.ts';
import { ANSWERS, RefusalSchema, type Answers, type Questions } from '../protocol/questions.ts';
import { Sandbox, SandboxEnded, type SandboxEvents } from './sandbox.ts';

/** How long Stop waits for the engine to stop by itself, which keeps its tables loaded. */
const GRACE_MS = 120;

export interface ClientEvents extends SandboxEvents {
  /** The engine was replaced, and the results that it held are gone. */
  onRestart(): void;
}

type Send = (engine: Remote<EngineApi>) => Promise<unknown>;

/** The page's engine. It does one job at a time, and replaces a sandbox that is stuck or spent. */
export class EngineClient {
  /** Users' code has left globals in the engine. */
  hasGlobals = false;
  private sandbox: Sandbox;
  private queue: Promise<unknown> = Promise.resolve();
  private current: Promise<unknown> | undefined;
  private isUsed = false;

  constructor(private readonly events: ClientEvents) {
    this.sandbox = new Sandbox(events);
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
      } catch (error) {
        // A user's mistake comes as a reply, so an engine that throws or talks nonsense is broken.
        if (!(error instanceof SandboxEnded || error instanceof DOMException)) this.restart();
        throw error;
      } finally {
        this.current = undefined;
      }
    });
    this.queue = job.catch(() => {});
    return job;
  }

  /** A refusal is thrown as a ProblemError. If `signal` aborts before its turn, it is never asked. */
  async ask<Kind extends keyof Questions>(
    kind: Kind,
    question: Questions[Kind],
    signal?: AbortSignal,
  ): Promise<Answers[Kind]> {
    const reply = await this.work(
      v.union([v.object({ answer: ANSWERS[kind] }), RefusalSchema]),
      async (engine) => {
        signal?.throwIfAborted();
        return engine.ask(kind, question);
      },
    );
    if (!('problem' in reply)) return (reply as { answer: Answers[Kind] }).answer;
    if (reply.spent) this.restart();
    throw new ProblemError(reply.problem);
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

  dropGlobals(): void {
    if (this.hasGlobals) this.restart();
  }

  restart(): void {
    this.sandbox.end(new SandboxEnded('stopped'));
    this.sandbox = new Sandbox(this.events);
    this.isUsed = this.hasGlobals = false;
    this.events.onRestart();
  }
}
