import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';
import { OperationError } from '../../base/errors.ts';
import { counted } from '../../base/numerals.ts';
import { workersFrom } from '../../options/settings.ts';
import { addressOf } from './address.ts';
import { CodeCache } from './codes.ts';
import { briefly, clearAway, connect, queueOf } from './connection.ts';
import { JoinedRun, type WorkerContext } from './joined-run.ts';
import { HEARTBEAT_MS, KEYS, Sealer } from './protocol.ts';
import { causeOf } from './refusals.ts';

const POLL_MS = 250;
/** Longer than the time between two attempts to reach the server. */
const CALM_MS = 10_000;
const COORDINATOR_ID = /^c[\da-f-]{36}$/;

export interface WorkerOptions {
  readonly queue: string;
  /** By default, one for each core. */
  readonly workers?: number;
  /** How coordinators show this worker. */
  readonly name?: string;
  readonly logs?: string;
  /** The worker leaves when this aborts. */
  readonly signal: AbortSignal;
  readonly onNews: (news: string) => void;
}

/** Passes on only the first message of each outage, since every retry repeats it. */
function oncePerOutage(tell: (news: string) => void): (news: string) => void {
  let troubledAt = -Infinity;
  return (news) => {
    if (performance.now() - troubledAt > CALM_MS) tell(news);
    troubledAt = performance.now();
  };
}

/** Keeps one joined run for each offer on the server. */
async function followOffers(
  context: WorkerContext,
  joinedRuns: Map<string, JoinedRun>,
  signal: AbortSignal,
): Promise<void> {
  const { redis, sealer, tell } = context;
  for (let poll = 0; !signal.aborted; poll++) {
    const listed = (await redis.smembers(KEYS.offers)).filter((id) => COORDINATOR_ID.test(id));
    for (const coordinator of new Set([...listed, ...joinedRuns.keys()])) {
      const sealed = await redis.getBuffer(KEYS.offer(coordinator));
      const known = joinedRuns.get(coordinator);
      if (signal.aborted) return;
      if (!sealed) {
        joinedRuns.delete(coordinator);
        await known?.end();
        await clearAway(coordinator, queueOf(coordinator, redis), redis);
        if (known) tell(`A coordinator has gone, after ${counted(known.games, 'game')} here.`);
        continue;
      }
      const offer = sealer.open('offer', coordinator, sealed);
      const joined = known ?? new JoinedRun(coordinator, offer, context);
      joinedRuns.set(coordinator, joined);
      if (offer) joined.advanceTo(offer.epoch);
      if (!known || poll % (HEARTBEAT_MS / POLL_MS) === 0) await joined.greet();
    }
    await delay(POLL_MS);
  }
}

/** Plays for every coordinator on the server that has the same secret, until told to leave. It outlasts restarts of the server. */
export async function runWorker({ queue, workers, name, logs, signal, onNews: tell }: WorkerOptions): Promise<void> {
  const address = addressOf(queue);
  const sealer = new Sealer();
  const cores = pLimit(workersFrom(workers));
  const tellTrouble = oncePerOutage(tell);
  const redis = await connect(address, {
    onWarning: tell,
    onTemporaryRefusal: (reply) => tellTrouble(`Waiting for the server, which refuses work for now: ${reply}`),
  });
  redis.on('reconnecting', () => tellTrouble('Lost the server, and waiting for it.'));
  const failure = new AbortController();
  const leaving = AbortSignal.any([signal, failure.signal]);
  if (logs !== undefined) mkdirSync(logs, { recursive: true });
  const context: WorkerContext = {
    name: `${name ?? hostname()}/${process.pid}`,
    redis,
    sealer,
    codes: new CodeCache(redis),
    cores,
    logs: logs && resolve(logs),
    tell,
    fail: (refusal) => failure.abort(refusal),
  };
  tell(`Worker ${context.name} is ready on ${address.name} with ${counted(cores.concurrency, 'core')}.`);
  const joinedRuns = new Map<string, JoinedRun>();
  try {
    await Promise.race([followOffers(context, joinedRuns, leaving), once(leaving, 'abort')]);
    failure.signal.throwIfAborted();
  } catch (error) {
    throw new OperationError(`The queue at ${address.name} failed: ${causeOf(error)}`);
  } finally {
    await Promise.all([...joinedRuns.values()].map((joined) => joined.end()));
    await briefly(Promise.all([...joinedRuns.values()].map((joined) => joined.greet())));
    redis.disconnect();
  }
}
