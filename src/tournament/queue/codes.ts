// The code of bots and games travels once, under its digest. The signed order names the digest, and so vouches for the code.
import { readFileSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import type { Redis } from 'ioredis';
import { assetsOf, hasAsset, withAssets, withoutAssetPaths } from '../../roster/assets.ts';
import { sha256 } from '../../roster/hash.ts';
import type { Code } from '../../roster/types.ts';
import { KEYS, LIFETIME_MS } from './protocol.ts';

const CACHED_CODES = 200;

/** A program inside the coordinator's working folder is looked for at the same place in the worker's. */
function portable(code: Code): Code {
  if (code.kind !== 'program') return withoutAssetPaths(code);
  const folder = relative('.', code.folder);
  return folder.startsWith('..') || isAbsolute(folder) ? code : { ...code, folder };
}

/** The coordinator's end. */
export class CodeSupply {
  readonly #redis: Redis;
  readonly #digests = new Map<string, string>();
  /** By digest: the text of some code, or the bytes of an asset. */
  readonly #readers = new Map<string, () => string | Buffer>();

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  /** Returns the digest once the code is on the server. */
  async publish(code: Code): Promise<string> {
    const known = this.#digests.get(code.hash);
    if (known) return known;
    const text = JSON.stringify(portable(code));
    const digest = sha256(text);
    // Commands keep their order, so an order that is sent meanwhile still comes after its code.
    this.#digests.set(code.hash, digest);
    const assets = Object.entries(assetsOf(code)).map(([hash, path]) => this.#add(hash, () => readFileSync(path)));
    await Promise.all([...assets, this.#add(digest, () => text)]);
    return digest;
  }

  /** Also brings back what a restarted server has lost. */
  async renew(): Promise<void> {
    const renewals = [...this.#readers].map(async ([digest, read]) => {
      const isThere = await this.#redis.pexpire(KEYS.code(digest), LIFETIME_MS.code);
      if (!isThere) await this.#redis.set(KEYS.code(digest), read(), 'PX', LIFETIME_MS.code);
    });
    await Promise.all(renewals);
  }

  async #add(digest: string, read: () => string | Buffer): Promise<void> {
    if (this.#readers.has(digest)) return;
    this.#readers.set(digest, read);
    await this.#redis.set(KEYS.code(digest), read(), 'PX', LIFETIME_MS.code);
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
    const sent = JSON.parse((await this.#read(digest)).toString()) as Code;
    const fetched = new Map<string, Buffer>();
    for (const hash of Object.keys(assetsOf(sent))) if (!hasAsset(hash)) fetched.set(hash, await this.#read(hash));
    const code =
      sent.kind === 'program'
        ? { ...sent, folder: resolve(sent.folder) }
        : withAssets(sent, (hash) => fetched.get(hash) as Buffer);
    this.#byDigest.set(digest, code);
    for (const oldest of [...this.#byDigest.keys()].slice(0, -CACHED_CODES)) this.#byDigest.delete(oldest);
    return code;
  }

  async #read(digest: string): Promise<Buffer> {
    const bytes = await this.#redis.getBuffer(KEYS.code(digest));
    if (bytes !== null && sha256(bytes) === digest) return bytes;
    // The coordinator then sends it again.
    if (bytes !== null) await this.#redis.del(KEYS.code(digest));
    throw new Error("A bot's code on the server is missing or altered.");
  }
}
