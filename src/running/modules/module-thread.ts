// A module that changes globals, or uses installed packages, plays in a thread of its own, which nobody else sees.
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../base/errors.ts';
import { packagePath } from '../../files/package.ts';
import type { Move } from '../../games/contract.ts';
import { BotFault } from '../../match/faults.ts';
import type { LogSink } from '../../match/protocol.ts';
import type { ForfeitReason } from '../../match/record.ts';
import { answerWith, decisionOf, type Reply } from '../../match/seats/remote.ts';
import type { Answer, Seat, Turn } from '../../match/seats/seat.ts';
import type { GameSettings } from '../../match/settings.ts';
import type { Limits } from '../../sdk/bot.ts';
import { codeOfGame, type GameCode } from '../../sdk/game-code.ts';
import type { BotProfile } from '../../sdk/profile.ts';
import type { Params } from '../../sdk/params.ts';
import type { ModuleCode } from '../../roster/types.ts';
import { loadFailure } from './load.ts';
import { describeMemory, heapLimitMb } from '../pool.ts';

export interface LoneSetup {
  readonly code: ModuleCode;
  readonly memoryMb: number;
  /** For `countGameCallsIn`. */
  readonly gameCalls?: Int32Array;
}

export interface LoneQuestion {
  readonly moves: readonly Move[];
  /** Only with the first question of a game. */
  readonly game?: { params: Params; settings: GameSettings; index: number; code?: GameCode };
}

export type LoneMessage =
  | { readonly log: string }
  | { readonly advice: string }
  | { readonly reply: Reply | BotProfile }
  | { readonly refusal: string }
  | { readonly end: ForfeitReason; readonly detail: string };

interface Listener {
  readonly log: LogSink;
  readonly advise: (advice: string) => void;
}

export class LoneThread {
  profile!: BotProfile;
  readonly #setup: LoneSetup;
  #thread: Worker | undefined;
  #pending: { resolve(reply: unknown): void; reject(error: Error): void } | undefined;
  #listener: Listener | undefined;

  constructor(setup: LoneSetup) {
    this.#setup = setup;
  }

  /** Throws an InputError if the module does not load. */
  async start(): Promise<this> {
    this.profile = await this.#load().catch((error: unknown) => {
      throw error instanceof BotFault ? loadFailure(error.reason, error.message) : error;
    });
    return this;
  }

  /** A thread that has ended is started again. Rejects with a BotFault if it ends now. */
  async ask(question: LoneQuestion, listener: Listener): Promise<Reply> {
    this.#listener = listener;
    if (!this.#thread) await this.#load();
    this.#thread?.postMessage(question);
    return this.#reply();
  }

  end(): void {
    void this.#thread?.terminate();
    this.#thread = undefined;
  }

  #load(): Promise<BotProfile> {
    const { memoryMb } = this.#setup;
    // As a flag, since one in NODE_OPTIONS would win over the thread's own limit.
    setFlagsFromString(`--max-old-space-size=${heapLimitMb(memoryMb)}`);
    const thread = (this.#thread = new Worker(packagePath('dist/lone.js'), { workerData: this.#setup, execArgv: [] }));
    const receive = (message: LoneMessage): void => {
      if (thread !== this.#thread) return;
      if ('log' in message) return this.#listener?.log(message.log);
      if ('advice' in message) return this.#listener?.advise(message.advice);
      if ('reply' in message) return this.#pending?.resolve(message.reply);
      this.end();
      this.#pending?.reject(
        'end' in message ? new BotFault(message.end, message.detail) : new InputError(message.refusal),
      );
    };
    thread.on('message', receive).on('error', ({ code, message }: NodeJS.ErrnoException) => {
      const isFull = code === 'ERR_WORKER_OUT_OF_MEMORY';
      receive(isFull ? { end: 'memory', detail: describeMemory(memoryMb) } : { end: 'crash', detail: message });
    });
    return this.#reply();
  }

  #reply<Value>(): Promise<Value> {
    return new Promise((resolve, reject) => (this.#pending = { resolve, reject }));
  }
}

export class LoneSeat implements Seat {
  readonly limits: Limits | undefined;
  readonly #thread: LoneThread;
  readonly #params: Params;
  #hasMoved = false;

  constructor(thread: LoneThread, params: Params, limits?: Limits) {
    this.#thread = thread;
    this.#params = params;
    this.limits = limits;
  }

  begin(): void {
    this.#hasMoved = false;
  }

  async choose(turn: Turn): Promise<Answer> {
    const { monitor, referee, index } = turn;
    const settings = { ...turn.settings, limits: this.limits ?? turn.settings.limits };
    const game = this.#hasMoved ? undefined : { params: this.#params, settings, index, code: codeOfGame(settings) };
    this.#hasMoved = true;
    const listener: Listener = { log: monitor.wait(referee, 0), advise: (advice) => monitor.advise(advice) };
    // Its thread is part of this process, and is watched as any module is. The first turn includes `create`.
    monitor.enter(referee, turn.allowedMs() + (game ? settings.guards.watchdogMs : 0));
    await monitor.leave();
    try {
      return answerWith(decisionOf(await this.#thread.ask({ moves: referee.view().history, game }, listener)), turn);
    } catch (error) {
      if (error instanceof BotFault) return error;
      throw error;
    }
  }
}
