import { Worker as JobConsumer } from 'bullmq';
import type { Redis } from 'ioredis';
import type { LimitFunction } from 'p-limit';
import { SECRET_VARIABLE } from '../../base/defaults.ts';
import { at, GameFault, InputError, Interrupted, messageOf, OperationError } from '../../base/errors.ts';
import { countGames, type LogEntry, type PlayedGames } from '../../match/played.ts';
import { crowdingWarning } from '../../options/settings.ts';
import type { BotCode } from '../../roster/types.ts';
import { LocalExecutor } from '../../running/local-executor.ts';
import { registerGame, type GameCode } from '../../sdk/game-code.ts';
import { writeLogs } from '../bot-output.ts';
import { waitMs } from '../waits.ts';
import type { CodeCache } from './codes.ts';
import { briefly, BULLMQ_OPTIONS } from './connection.ts';
import {
  BATCH_MS,
  KEYS,
  LIFETIME_MS,
  versionMismatch,
  type Message,
  type Offer,
  type Order,
  type Sealer,
} from './protocol.ts';
import { isRefusal } from './refusals.ts';

/** What a worker process shares among its coordinators. */
export interface WorkerContext {
  readonly name: string;
  readonly redis: Redis;
  readonly sealer: Sealer;
  readonly codes: CodeCache;
  /** One place for each core. */
  readonly cores: LimitFunction;
  readonly logs?: string;
  readonly tell: (news: string) => void;
  /** Ends the worker, for a refusal of the server that will last. */
  readonly fail: (refusal: Error) => void;
}

/** Plays one coordinator's batches on this worker, or tells that coordinator why it will not. */
export class JoinedRun {
  games = 0;
  readonly #coordinator: string;
  readonly #context: WorkerContext;
  readonly #inPlay = new Set<Order>();
  #work: { executor: LocalExecutor; jobs: JobConsumer<string> } | undefined;
  #refusal: string | undefined;
  #hasWarned = false;
  #epoch = 0;

  /** `offer` is undefined when its signature does not hold. */
  constructor(coordinator: string, offer: Offer | undefined, context: WorkerContext) {
    this.#coordinator = coordinator;
    this.#context = context;
    const refusal = offer ? versionMismatch(offer.versions) : `It is not signed with this ${SECRET_VARIABLE}.`;
    if (offer && refusal === undefined) this.#begin(offer);
    else this.#refuse(refusal as string);
  }

  greet(): Promise<void> {
    const cores = this.#work ? this.#context.cores.concurrency : 0;
    return this.#send({ type: 'greeting', worker: this.#context.name, cores, refusal: this.#refusal });
  }

  /** Stops the games that the coordinator has cancelled. */
  advanceTo(epoch: number): void {
    this.#epoch = Math.max(this.#epoch, epoch);
    if ([...this.#inPlay].some((order) => order.epoch < this.#epoch)) this.#work?.executor.cancel();
  }

  /** Unfinished batches go back to the coordinator. */
  async end(): Promise<void> {
    const work = this.#work;
    this.#work = undefined;
    await Promise.all([work?.executor.close(), briefly(work?.jobs.close() ?? Promise.resolve())]);
  }

  #begin({ memoryMb, watchdogMs }: Offer): void {
    const { redis, cores, tell, fail } = this.#context;
    const executor = new LocalExecutor(cores.concurrency, { memoryMb, watchdogMs }, BATCH_MS);
    executor.onNews = tell;
    executor.warmUp(Infinity);
    const jobs = new JobConsumer<string>(this.#coordinator, ({ data }) => this.#take(data), {
      ...BULLMQ_OPTIONS,
      connection: redis,
      concurrency: cores.concurrency,
      lockDuration: waitMs('lock'),
      stalledInterval: waitMs('lock') / 4,
      runRetryDelay: 500,
      // In seconds. An empty reply must come well before the connection is taken for dead.
      drainDelay: waitMs('silence') / 2 / 1000,
    });
    // A job that fails, or stalls twice, is removed, and the coordinator sends it again.
    jobs.on('failed', (_job, error) =>
      isRefusal(error) ? fail(error) : tell(`A batch was dropped: ${error.message}`),
    );
    // BullMQ would repeat a refused command without pause. Its other errors, lost connections and locks, mend themselves.
    jobs.on('error', (error) => {
      if (isRefusal(error)) fail(error);
    });
    this.#work = { executor, jobs };
    tell('Working for a coordinator.');
  }

  async #take(data: unknown): Promise<void> {
    const order = this.#context.sealer.open(
      'order',
      this.#coordinator,
      Buffer.from(typeof data === 'string' ? data : '', 'base64'),
    );
    if (!order) throw new Error(`It is not signed with this ${SECRET_VARIABLE}, and is refused.`);
    this.advanceTo(order.epoch);
    await this.#send(await this.#context.cores(() => this.#answer(order)));
  }

  async #answer(order: Order): Promise<Message> {
    const { id } = order;
    const worker = this.#context.name;
    this.#inPlay.add(order);
    try {
      if (!this.#work || order.epoch !== this.#epoch) return { type: 'returned', id };
      const parts = await this.#play(order, this.#work.executor);
      this.games += countGames(parts);
      return { type: 'played', worker, id, parts };
    } catch (error) {
      if (error instanceof GameFault) return { type: 'broken', id, fault: error.message };
      if (error instanceof OperationError) return { type: 'failed', worker, id, cause: error.message };
      if (error instanceof InputError) this.#refuse(error.message);
      else if (!(error instanceof Interrupted)) throw error;
      return { type: 'returned', id };
    } finally {
      this.#inPlay.delete(order);
    }
  }

  async #play({ batch, digests }: Order, executor: LocalExecutor): Promise<PlayedGames[]> {
    const crowding = crowdingWarning(executor.workers, Object.values(batch.entries), batch.settings.limits);
    if (crowding && !this.#hasWarned) this.#context.tell(crowding);
    this.#hasWarned ||= crowding !== undefined;
    const { gameHash } = batch.settings;
    if (gameHash !== undefined) registerGame((await this.#context.codes.fetch(digests[gameHash])) as GameCode);
    const codes = new Map<string, BotCode>();
    for (const { hash, label } of Object.values(batch.entries)) {
      if (codes.has(hash)) continue;
      const code = (await this.#context.codes.fetch(digests[hash])) as BotCode;
      // A program that this machine lacks must not turn into forfeits.
      await at(`Bot "${label}"`, () => executor.inspect(code));
      codes.set(hash, code);
    }
    const { logs } = this.#context;
    const keepsLogs = batch.keepsLogs === true || logs !== undefined;
    const parts = await executor.play({ ...batch, keepsLogs }, (hash) => codes.get(hash) as BotCode);
    // Only the coordinator knows the games' ids.
    const placeOf = ({ run, index }: LogEntry): string =>
      run === undefined ? 'position' : `run ${run} index ${index}`;
    try {
      for (const part of parts) if (logs !== undefined) writeLogs(logs, part.logs, placeOf);
    } catch (error) {
      throw new OperationError(`Its log cannot be written: ${messageOf(error)}`);
    }
    return batch.keepsLogs ? parts : parts.map((part) => ({ ...part, logs: undefined }));
  }

  #refuse(reason: string): void {
    if (this.#refusal !== undefined) return;
    this.#refusal = reason;
    this.#context.tell(`Refused a coordinator's work: ${reason}`);
    void this.end();
  }

  async #send(message: Message): Promise<void> {
    const { redis, sealer } = this.#context;
    const key = KEYS.messages(this.#coordinator);
    await Promise.all([
      redis.rpush(key, sealer.seal('message', this.#coordinator, message)),
      redis.pexpire(key, LIFETIME_MS.messages),
    ]);
  }
}
