import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { SECRET_VARIABLE } from '../../base/defaults.ts';
import { GameFault, Interrupted, messageOf, OperationError } from '../../base/errors.ts';
import type { Batch } from '../../match/batch.ts';
import type { PlayedGames } from '../../match/played.ts';
import type { Guards } from '../../match/settings.ts';
import type { CodeLookup, Executor } from '../../running/executor.ts';
import { codeOfGame } from '../../sdk/game-code.ts';
import { waitMs } from '../waits.ts';
import { addressOf } from './address.ts';
import { CodeSupply } from './codes.ts';
import { briefly, clearAway, connect, queueOf, type BatchQueue } from './connection.ts';
import { KnownWorkers } from './known-workers.ts';
import { BATCH_MS, HEARTBEAT_MS, KEYS, Sealer, VERSIONS, type Message } from './protocol.ts';
import { recheck } from './recheck.ts';
import { causeOf } from './refusals.ts';

const MAX_FAILURES = 3;

interface Pending {
  readonly batch: Batch;
  resolve(parts: PlayedGames[]): void;
  reject(error: unknown): void;
  sealedOrder?: string;
  /** New each time that the batch is sent, since BullMQ ignores a job with an id that it knows. */
  jobId?: string;
  missingJobId?: string;
  failures: number;
}

interface Setup {
  readonly server: string;
  readonly sealer: Sealer;
  readonly guards: Guards;
  readonly tell: (news: string) => void;
  /** The temporary refusal that the server last gave, if it has taken no heartbeat since. */
  refusal?: string;
}

/** Sends batches to workers on other machines. It never trusts the server to keep one: what is lost is sent again. */
export class QueueExecutor implements Executor {
  readonly batchMs = BATCH_MS;
  readonly #id = `c${randomUUID()}`;
  readonly #setup: Setup;
  readonly #redis: Redis;
  readonly #listener: Redis;
  readonly #queue: BatchQueue;
  readonly #knownWorkers: KnownWorkers;
  readonly #codes: CodeSupply;
  readonly #pending = new Map<number, Pending>();
  readonly #heartbeat: NodeJS.Timeout;
  #failure: OperationError | undefined;
  #counter = 0;
  #epoch = 0;
  #unansweredBeats = 0;
  #isRepairing = false;

  private constructor(redis: Redis, setup: Setup) {
    this.#setup = setup;
    this.#redis = redis;
    this.#listener = redis.duplicate().on('error', () => {});
    this.#queue = queueOf(this.#id, redis);
    this.#knownWorkers = new KnownWorkers(setup.tell);
    this.#codes = new CodeSupply(redis);
    this.#heartbeat = setInterval(() => this.#beat(), HEARTBEAT_MS);
    this.#watch(this.#offer());
    this.#watch(this.#listen());
  }

  static async connect(url: string, guards: Guards, tell: Setup['tell']): Promise<QueueExecutor> {
    const address = addressOf(url);
    const setup: Setup = { server: address.name, sealer: new Sealer(), guards, tell };
    const redis = await connect(address, { onWarning: tell, onTemporaryRefusal: (reply) => (setup.refusal = reply) });
    return new QueueExecutor(redis, setup);
  }

  get workers(): number {
    return this.#knownWorkers.cores;
  }

  get status(): string {
    return this.#unansweredBeats > 2 ? 'waiting for the server' : this.#knownWorkers.status;
  }

  play(batch: Batch, codeOf: CodeLookup): Promise<PlayedGames[]> {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      const id = this.#counter++;
      const pending: Pending = { batch, resolve, reject, failures: 0 };
      this.#pending.set(id, pending);
      this.#watch(this.#order(id, pending, codeOf));
    });
  }

  cancel(): void {
    if (this.#pending.size === 0) return;
    this.#rejectAll(new Interrupted());
    this.#epoch++;
    this.#watch(this.#offer());
  }

  async close(): Promise<void> {
    clearInterval(this.#heartbeat);
    this.#pending.clear();
    this.#listener.disconnect();
    await briefly(clearAway(this.#id, this.#queue, this.#redis));
    this.#redis.disconnect();
  }

  async #order(id: number, pending: Pending, codeOf: CodeLookup): Promise<void> {
    const { batch } = pending;
    const epoch = this.#epoch;
    const digests: Record<string, string> = {};
    for (const { hash } of Object.values(batch.entries)) digests[hash] ??= await this.#codes.publish(codeOf(hash));
    const game = codeOfGame(batch.settings);
    if (game) digests[game.hash] = await this.#codes.publish(game);
    pending.sealedOrder = this.#setup.sealer.seal('order', this.#id, { id, epoch, batch, digests }).toString('base64');
    await this.#send(pending);
  }

  async #send(pending: Pending): Promise<void> {
    const jobId = `job-${this.#counter++}`;
    pending.jobId = undefined;
    await this.#queue.add('batch', pending.sealedOrder as string, { jobId });
    pending.jobId = jobId;
  }

  async #offer(): Promise<void> {
    const { memoryMb, watchdogMs } = this.#setup.guards;
    const offer = this.#setup.sealer.seal('offer', this.#id, {
      versions: VERSIONS,
      epoch: this.#epoch,
      memoryMb,
      watchdogMs,
    });
    await Promise.all([
      this.#redis.set(KEYS.offer(this.#id), offer, 'PX', waitMs('offer')),
      this.#redis.sadd(KEYS.offers, this.#id),
    ]);
  }

  #beat(): void {
    this.#knownWorkers.beat();
    const outageMs = waitMs('outage');
    if (++this.#unansweredBeats * HEARTBEAT_MS > outageMs) {
      const { refusal } = this.#setup;
      const span = `for ${outageMs / 1000} s`;
      this.#fail(refusal === undefined ? `no answer ${span}` : `it has refused work ${span}: ${refusal}`);
    }
    if (this.#unansweredBeats === 1) this.#watch(this.#renewOffer());
    if (!this.#isRepairing) this.#watch(this.#repair());
  }

  async #renewOffer(): Promise<void> {
    await this.#offer();
    this.#unansweredBeats = 0;
    this.#setup.refusal = undefined;
  }

  /** Sends again what the server has lost. Code may take minutes, so the heartbeat does not wait for this. */
  async #repair(): Promise<void> {
    this.#isRepairing = true;
    await this.#codes.renew();
    const checks = [...this.#pending.values()].map(async (pending) => {
      const { jobId } = pending;
      if (jobId === undefined || (await this.#redis.exists(this.#queue.toKey(jobId)))) return;
      // A finished job is removed too, and its result may be on its way. So it must be missing twice.
      if (pending.missingJobId === jobId) await this.#send(pending);
      pending.missingJobId = jobId;
    });
    await Promise.all(checks);
    this.#isRepairing = false;
  }

  async #listen(): Promise<void> {
    // An empty reply must come well before the connection is taken for dead.
    const blockSeconds = waitMs('silence') / 5 / 1000;
    for (;;) {
      const popped = await this.#listener.blpopBuffer(KEYS.messages(this.#id), blockSeconds);
      const message = popped && this.#setup.sealer.open('message', this.#id, popped[1]);
      if (message) this.#receive(message);
      else if (popped)
        this.#knownWorkers.tellOnce(`Refused a message that is not signed with this ${SECRET_VARIABLE}.`);
    }
  }

  #receive(message: Message): void {
    if (message.type === 'greeting') return this.#knownWorkers.hear(message);
    // Unknown when the batch was delivered twice, or cancelled.
    const pending = this.#pending.get(message.id);
    if (!pending) return;
    if (message.type === 'returned') return this.#watch(this.#send(pending));
    if (message.type === 'broken') return this.#rejectAll(new GameFault(message.fault));
    if (message.type === 'failed') return this.#retry(pending, `worker ${message.worker} failed: ${message.cause}`);
    try {
      pending.resolve([recheck(pending.batch, message.parts)]);
      this.#pending.delete(message.id);
    } catch (error) {
      this.#retry(pending, `worker ${message.worker} returned a wrong record: ${messageOf(error)}`);
    }
  }

  #retry(pending: Pending, problem: string): void {
    if (++pending.failures === MAX_FAILURES) return this.#fail(problem);
    this.#setup.tell(`A batch is played again, because ${problem}`);
    this.#watch(this.#send(pending));
  }

  #watch(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.#fail(causeOf(error)));
  }

  #fail(cause: string): void {
    this.#failure ??= new OperationError(`The queue at ${this.#setup.server} failed: ${cause}`);
    this.#rejectAll(this.#failure);
  }

  #rejectAll(error: Error): void {
    for (const pending of this.#pending.values()) pending.reject(error);
    this.#pending.clear();
  }
}
