import { setTimeout as delay } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { messageOf, OperationError } from '../../base/errors.ts';
import type { Address } from './address.ts';
import { KEYS } from './protocol.ts';
import { causeOf, isTemporary } from './refusals.ts';
import { WatchedRedis } from './watched-redis.ts';

const CONNECT_MS = 4000;
const RETRY_MS = 300;
/** A stop must not wait for a server that is gone. */
const FAREWELL_MS = 500;
/** For ioredis's `reconnectOnError`. */
const RECONNECT_AND_RESEND = 2;

/** BullMQ's version check needs INFO, which servers often deny. */
export const BULLMQ_OPTIONS = { prefix: KEYS.queuePrefix, skipVersionCheck: true };

export type BatchQueue = Queue<string>;

interface ConnectionHooks {
  readonly onWarning?: (warning: string) => void;
  /** Hears each refusal that is being waited out. */
  readonly onTemporaryRefusal?: (reply: string) => void;
}

/** BullMQ runs scripts over several keys. This tries one, which fails on a cluster or for a user with too few rights. */
async function probe(redis: Redis, { onWarning }: ConnectionHooks): Promise<void> {
  await redis.eval('return 1', 2, KEYS.offers, KEYS.offer(''));
  const memory = await redis.info('memory').catch(() => '');
  const policy = /^maxmemory_policy:(\S+)/m.exec(memory)?.[1];
  if (policy !== undefined && policy !== 'noeviction') {
    onWarning?.(`The server may evict the queue's keys. Its maxmemory-policy is ${policy}, and should be noeviction.`);
  }
}

/**
 * Fails within seconds if the server cannot be used. After that, commands wait through outages and temporary refusals
 * for ever. They are sent again on a new connection, which also finds the new primary after a failover.
 */
export async function connect({ url, name, tls }: Address, hooks: ConnectionHooks = {}): Promise<Redis> {
  let obstacle = 'it does not answer';
  const redis = new WatchedRedis(url, {
    tls,
    // The ready check needs INFO. Naming the connection takes its place as the first exchange.
    enableReadyCheck: false,
    disableClientInfo: true,
    connectionName: 'arena',
    connectTimeout: CONNECT_MS,
    disconnectTimeout: 100,
    maxRetriesPerRequest: null,
    retryStrategy: () => RETRY_MS,
    reconnectOnError: (refusal) => {
      if (!isTemporary(refusal)) return false;
      obstacle = refusal.message;
      hooks.onTemporaryRefusal?.(refusal.message);
      return RECONNECT_AND_RESEND;
    },
  });
  try {
    await new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(obstacle)), CONNECT_MS).unref();
      redis.on('error', reject);
      probe(redis, hooks).then(resolve, reject);
    });
    return redis;
  } catch (error) {
    redis.disconnect();
    throw new OperationError(`Cannot use the queue at ${name}: ${causeOf(error)}`);
  }
}

export function queueOf(coordinator: string, redis: Redis): BatchQueue {
  const queue = new Queue<string>(coordinator, {
    ...BULLMQ_OPTIONS,
    connection: redis,
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    streams: { events: { maxLen: 100 } },
  });
  // These are the connection's errors, which its commands wait out or fail with.
  return queue.on('error', () => {});
}

/** Removes all that the server holds for a coordinator. Its bots' code expires by itself. */
export async function clearAway(coordinator: string, queue: BatchQueue, redis: Redis): Promise<void> {
  await redis.del(KEYS.offer(coordinator), KEYS.messages(coordinator));
  await queue.obliterate({ force: true }).catch((error: unknown) => {
    // The coordinator and every worker do this. BullMQ pauses a queue first, and finds it gone if another was quicker.
    if (!messageOf(error).includes('non-paused queue')) throw error;
  });
  await redis.srem(KEYS.offers, coordinator);
  await queue.close();
}

/** Waits a moment for a last exchange with the server, and gives up quietly. */
export async function briefly(farewell: Promise<unknown>): Promise<void> {
  await Promise.race([farewell.catch(() => {}), delay(FAREWELL_MS, undefined, { ref: false })]);
}
