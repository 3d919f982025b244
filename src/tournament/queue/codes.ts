// The code of bots and games travels once, under its digest. The signed order names the digest, and so vouches for the code.
import { isAbsolute, relative, resolve } from 'node:path';
import type { Redis } from 'ioredis';
import { sha256 } from '../../roster/hash.ts';
import type { Code } from '../../roster/types.ts';
import { KEYS, LIFETIME_MS } from './protocol.ts';

const CACHED_CODES = 200;

/** A program inside the coordinator's working folder is looked for at the same place in the worker's. */
function portable(code: Code): Code {
  if (code.kind !== 'program') return code;
  const folder = relative('.', code.folder);
  return folder.startsWith('..') || isAbsolute(folder) ? code : { ...code, folder };
}

/** The coordinator's end. */
export class CodeSupply {
  readonly #redis: Redis;
  readonly #byHash = new Map<string, { digest: string; text: string }>();

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  /** Returns the digest once the code is on the server. */
  async publish(code: Code): Promise<string> {
    const known = this.#byHash.get(code.hash);
    if (known) return known.digest;
    const text = JSON.stringify(portable(code));
    const digest = sha256(text);
    // Commands keep their order, so an order that is sent meanwhile still comes after its code.
    this.#byHash.set(code.hash, { digest, text });
    await this.#redis.set(KEYS.code(digest), text, 'PX', LIFETIME_MS.code);
    return digest;
  }

  /** Also brings back what a restarted server has lost. */
  async renew(): Promise<void> {
    const renewals = [...this.#byHash.values()].map(async ({ digest, text }) => {
      const isThere = await this.#redis.pexpire(KEYS.code(digest), LIFETIME_MS.code);
      if (!isThere) await this.#redis.set(KEYS.code(digest), text, 'PX', LIFETIME_MS.code);
    });
    await Promise.all(renewals);
  }
}

/** The worker's end. */
export class CodeCache {
  readonly #redis: Redis;
  readonly #byDigest = new Map<string, Code>();

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  async fetch(digest: string): Promise<Code> {
    const cached = this.#byDigest.get(digest);
    if (cached) return cached;
    const text = await this.#redis.get(KEYS.code(digest));
    if (text === null || sha256(text) !== digest) {
      // The coordinator then sends it again.
      if (text !== null) await this.#redis.del(KEYS.code(digest));
      throw new Error("A bot's code on the server is missing or altered.");
    }
    const sent = JSON.parse(text) as Code;
    const code = sent.kind !== 'program' ? sent : { ...sent, folder: resolve(sent.folder) };
    this.#byDigest.set(digest, code);
    for (const oldest of [...this.#byDigest.keys()].slice(0, -CACHED_CODES)) this.#byDigest.delete(oldest);
    return code;
  }
}
