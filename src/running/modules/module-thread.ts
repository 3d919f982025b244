// A module that changes globals, or uses installed packages, plays in a thread of its own, which nobody else sees.
import { setFlagsFromString } from 'node:v8';
import { BroadcastChannel, receiveMessageOnPort, threadId, type MessagePort } from 'node:worker_threads';
import type { Piscina } from 'piscina';
import { accepted, messageOf, type Refusal } from '../../base/errors.ts';
import type { Move } from '../../games/contract.ts';
import type { LogSink } from '../../match/protocol.ts';
import type { Forfeit } from '../../match/record.ts';
import { answerWith, type Reply } from '../../match/seats/remote.ts';
import type { Answer, Seat, Turn } from '../../match/seats/seat.ts';
import type { GameSettings } from '../../match/settings.ts';
import type { ModuleCode } from '../../roster/types.ts';
import type { Limits } from '../../sdk/bot.ts';
import { codeOfGame, type GameCode } from '../../sdk/game-code.ts';
import type { Params } from '../../sdk/params.ts';
import type { BotProfile } from '../../sdk/profile.ts';
import { heapLimitMb, isOutOfHeap, memoryFault, oneThread } from '../thread-limits.ts';
import { loadFailure } from './load.ts';

export interface ModuleSetup {
  readonly code: ModuleCode;
  readonly memoryMb: number;
  /** For `countGameCallsIn`. */
  readonly gameCalls?: Int32Array;
}

export interface Question {
  readonly moves: readonly Move[];
  /** Only with the first question of a game. */
  readonly game?: { params: Params; settings: GameSettings; index: number; code?: GameCode };
}

/** What the thread says during a task. */
export interface Remark {
  readonly log?: string;
  readonly advice?: string;
  /** Where the module called `process.exit`. */
  readonly exit?: string;
}

const MAX_EARLY_LOG = 100_000;

let threads = 0;

export class ModuleThread {
  profile!: BotProfile;
  listener: { readonly log: LogSink; readonly advise: (advice: string) => void } | undefined;
  readonly #pool: Piscina;
  readonly #memoryMb: number;
  /** Unlike the pool's own messages, it can be read to its end when a task is done. */
  readonly #remarks: BroadcastChannel;
  #exit: string | undefined;
  /** What it printed while it loaded, which its first turn tells. */
  #earlyLog = '';

  private constructor(Pool: typeof Piscina, setup: ModuleSetup) {
    const channel = `triangle-arena ${threadId} ${threads++}`;
    this.#memoryMb = setup.memoryMb;
    this.#remarks = new BroadcastChannel(channel);
    this.#remarks.onmessage = ({ data }) => this.#hear(data as Remark);
    // Also as a flag, since one in NODE_OPTIONS would win over the thread's own limit.
    setFlagsFromString(`--max-old-space-size=${heapLimitMb(setup.memoryMb)}`);
    this.#pool = new Pool({
      ...oneThread('dist/module-thread.cjs', setup.memoryMb),
      workerData: { ...setup, channel },
    });
    // A thread that ends between tasks is replaced like any other.
    this.#pool.on('error', () => {});
  }

  /** Throws an InputError if the module does not load. */
  static async start(setup: ModuleSetup): Promise<ModuleThread> {
    const thread = new ModuleThread((await import('piscina')).Piscina, setup);
    const answer = await thread.#run<{ profile: BotProfile } | Refusal>('inspect', null);
    if ('profile' in answer) return Object.assign(thread, answer);
    thread.end();
    const { reason, detail } = accepted(answer);
    throw loadFailure(reason, detail);
  }

  decide(question: Question): Promise<Reply> {
    if (this.#earlyLog) this.listener?.log(this.#earlyLog);
    this.#earlyLog = '';
    return this.#run<Reply>('decide', question);
  }

  end(): void {
    this.#remarks.close();
    void this.#pool.destroy();
  }

  /** The task's result, or why the thread ended. */
  async #run<Result>(name: string, task: unknown): Promise<Result | Pick<Forfeit, 'reason' | 'detail'>> {
    this.#exit = undefined;
    try {
      return (await this.#pool.run(task, { name }).finally(() => this.#hearTheRest())) as Result;
    } catch (error) {
      return isOutOfHeap(error)
        ? memoryFault(this.#memoryMb)
        : { reason: 'crash', detail: this.#exit ?? messageOf(error) };
    }
  }

  #hearTheRest(): void {
    for (let next; (next = receiveMessageOnPort(this.#remarks as unknown as MessagePort));) {
      this.#hear(next.message as Remark);
    }
  }

  #hear({ log, advice, exit }: Remark): void {
    if (log !== undefined && this.listener) this.listener.log(log);
    else if (log !== undefined) this.#earlyLog = (this.#earlyLog + log).slice(0, MAX_EARLY_LOG);
    if (advice !== undefined) this.listener?.advise(advice);
    this.#exit ??= exit;
  }
}

export class ModuleThreadSeat implements Seat {
  readonly limits: Limits | undefined;
  readonly #thread: ModuleThread;
  readonly #params: Params;
  #hasMoved = false;

  constructor(thread: ModuleThread, params: Params, limits?: Limits) {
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
    this.#thread.listener = { log: monitor.wait(referee, 0), advise: (advice) => monitor.advise(advice) };
    // Its thread is part of this process, and is watched as any module is. The first turn includes `create`.
    monitor.enter(referee, turn.clock().allowedMs + (game ? settings.guards.watchdogMs : 0));
    await monitor.leave();
    return answerWith(accepted(await this.#thread.decide({ moves: referee.view().history, game })), turn);
  }
}
