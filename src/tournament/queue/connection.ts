import { setTimeout as delay } from 'node:timers/promises';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { InputError, messageOf, OperationError } from '../../base/errors.ts';
import { KEYS } from './protocol.ts';

const CONNECT_MS = 4000;
const RETRY_MS = 300;
/** A stop must not wait for a server that is gone. */
const FAREWELL_MS = 500;

export type BatchQueue = Queue<string>;

/** The server's address without its password. */
export function serverName(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^rediss?:$/.test(parsed.protocol) || parsed.host === '' || !/^\/?\d*$/.test(parsed.pathname)) {
    throw new InputError(
      '--queue must be redis://[USER:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS. Percent-encode the password.',
    );
  }
  return `${parsed.protocol}//${parsed.host}`;
}

/** Fails within seconds if the server cannot be reached. Once connected, it reconnects for ever and commands wait. */
export async function connect(url: string): Promise<Redis> {
  const name = serverName(url);
  const redis = new Redis(new URL(url).href, {
    maxRetriesPerRequest: null,
    retryStrategy: () => RETRY_MS,
    disconnectTimeout: 100,
  });
  const failure = await new Promise<string | undefined>((resolve) => {
    setTimeout(resolve, CONNECT_MS, 'it does not answer').unref();
    redis.once('ready', () => resolve(undefined));
    redis.on('error', (error: NodeJS.ErrnoException) => resolve(error.message || error.code));
  });
  if (failure === undefined) return redis;
  redis.disconnect();
  throw new OperationError(`Cannot use the queue at ${name}: ${failure}`);
}

export function queueOf(coordinator: string, redis: Redis): BatchQueue {
  const queue = new Queue<string>(coordinator, {
    connection: redis,
    prefix: KEYS.queuePrefix,
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    streams: { events: { maxLen: 100 } },
  });
  // Both ends notice a lost server by their own heartbeat.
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
