// Large values travel one piece at a time, so that heartbeats pass between them and a lost connection costs one piece.
import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { messageOf } from '../../base/errors.ts';
import { KEYS, LIFETIME_MS } from './protocol.ts';

/** About a second at 1 Mbit/s. */
const PIECE_BYTES = 128 * 1024;

/** The key appears after the last piece. If the server loses data meanwhile, the value is missing or has a gap. */
export async function upload(redis: Redis, key: string, bytes: Buffer, lifetimeMs: number): Promise<void> {
  const draft = KEYS.upload(randomUUID());
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    // Unlike APPEND, this may be sent twice.
    const piece = redis.setrange(draft, start, bytes.subarray(start, start + PIECE_BYTES));
    await Promise.all([piece, redis.pexpire(draft, LIFETIME_MS.upload)]);
  }
  await redis.rename(draft, key).catch((error: unknown) => {
    // The command was sent twice, or the server has restarted.
    if (!messageOf(error).includes('no such key')) throw error;
  });
  await redis.pexpire(key, lifetimeMs);
}

/** Empty if the key is missing. */
export async function download(redis: Redis, key: string): Promise<Buffer> {
  const pieces: Buffer[] = [];
  for (let start = 0; ; start += PIECE_BYTES) {
    const piece = await redis.getrangeBuffer(key, start, start + PIECE_BYTES - 1);
    pieces.push(piece);
    if (piece.length < PIECE_BYTES) return Buffer.concat(pieces);
  }
}
