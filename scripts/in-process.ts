// For tests: plays in the calling thread, since a host takes longer to start than most tests' games to play.
import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { Interrupted } from '../src/base/errors.ts';
import type { PlayedGames } from '../src/match/played.ts';
import { onceEach, UNWATCHED } from '../src/match/seats/seat.ts';
import { builtinNames } from '../src/roster/builtins.ts';
import { builtinBundle } from '../src/roster/prebuilt.ts';
import type { BotCode } from '../src/roster/types.ts';
import type { BotProfile } from '../src/sdk/profile.ts';
import type { CodeLookup } from '../src/running/executor.ts';
import { hashesIn, type HostOptions, type PlayJob } from '../src/running/host/messages.ts';
import { Instances, profileOfInstance, type Instance } from '../src/running/instances.ts';
import { workerClass } from '../src/running/local-executor.ts';
import { LocalWorker } from '../src/running/local-worker.ts';
import { playBatch, type BatchMonitor } from '../src/running/thread/play-batch.ts';

/** Installed packages would stay loaded in the caller. */
const needsHost = (code: BotCode): boolean => code.kind === 'module' && code.packages !== undefined;
const nothing = (): void => {};

/** By their code. No game depends on earlier ones, so every command can have the same, and they are compiled once. */
const builtins = new Map<string, Promise<Instance>[]>();
for (const name of builtinNames()) builtins.set((await builtinBundle(name)).code, []);

/** Nothing stops a module that hangs, exits or changes globals here. Games whose logs are kept still get a host. */
class InProcessWorker extends LocalWorker {
  readonly #instances: Instances;
  readonly #inTurn = pLimit(1);
  readonly #stop = new AbortController();
  readonly #stopped = once(this.#stop.signal, 'abort');
  readonly #monitor: BatchMonitor = {
    ...UNWATCHED,
    describeThrow: (error) => this.#instances.stacks.describe(error),
    advise: onceEach((advice) => this.#monitor.advice.push(advice)),
    advice: [],
    log: nothing,
    logs: { take: () => [] },
    logOf: () => nothing,
    wait: () => nothing,
    beginGame: nothing,
    rest: nothing,
  };

  constructor(options: HostOptions, apart: Set<string>) {
    super(options, apart);
    this.#instances = new Instances(options);
  }

  override get pids(): readonly number[] {
    return super.isWarm ? super.pids : [process.pid];
  }

  override warmUp(): void {}

  override async inspect(code: BotCode, isAlone?: boolean): Promise<BotProfile> {
    if (needsHost(code)) return super.inspect(code, isAlone);
    return this.#perform(async () => profileOfInstance(await this.#get(code, 0)));
  }

  override async play(job: PlayJob, codeOf: CodeLookup, isAlone?: boolean, failures?: number): Promise<PlayedGames[]> {
    if (job.batch.keepsLogs || hashesIn(job).map(codeOf).some(needsHost))
      return super.play(job, codeOf, isAlone, failures);
    return this.#perform(async () => {
      this.#instances.programs.seats = job.batch.settings.rules.players;
      return [await playBatch(job, this.#monitor, (hash, copy) => this.#get(codeOf(hash), copy))];
    });
  }

  override async cancel(): Promise<void> {
    this.#stop.abort();
    await Promise.all([super.cancel(), this.#instances.close()]);
  }

  #get(code: BotCode, copy: number): Promise<Instance> {
    const copies = code.kind === 'module' ? builtins.get(code.code) : undefined;
    return copies ? (copies[copy] ??= this.#instances.get(code, copy)) : this.#instances.get(code, copy);
  }

  /** Timers and signals get their turn between jobs. */
  #perform<Value>(work: () => Promise<Value>): Promise<Value> {
    const interrupted = this.#stopped.then(() => Promise.reject(new Interrupted()));
    const done = this.#inTurn(() => nextTurn().then(() => (this.#stop.signal.aborted ? interrupted : work())));
    return Promise.race([interrupted, done]);
  }
}

/** Every executor that `work` makes plays in this thread. */
export function playingInProcess<Result>(work: () => Result): Result {
  return workerClass.run(InProcessWorker, work);
}
