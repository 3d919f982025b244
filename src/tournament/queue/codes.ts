// The code of bots and games travels once, under its digest. The signed order names the digest, and so vouches for the code.
import { readFileSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import type { Redis } from 'ioredis';
import pLimit from 'p-limit';
import { cached } from '../../base/maps.ts';
import { assetsOf, hasAsset, withAssets, withoutAssetPaths } from '../../roster/assets.ts';
import { sha256 } from '../../roster/hash.ts';
import type { Code } from '../../roster/types.ts';
import { download, upload } from './pieces.ts';
import { KEYS, LIFETIME_MS } from './protocol.ts';

const CACHED_CODES = 200;

/** A folder inside the coordinator's working folder is looked for at the same place in the worker's. */
function portable(code: Code): Code {
  const folder = code.kind === 'game' || code.folder === undefined ? '..' : relative('.', code.folder);
  return withoutAssetPaths(folder.startsWith('..') || isAbsolute(folder) ? code : { ...code, folder });
}

/** The coordinator's end. */
export class CodeSupply {
  readonly #redis: Redis;
  readonly #digests = new Map<string, Promise<string>>();
  /** By digest: the text of some code, or the bytes of an asset. */
  readonly #readers = new Map<string, () => Buffer>();
  readonly #inTurn = pLimit(1);

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  /** Returns the digest once the code is on the server. */
  publish(code: Code): Promise<string> {
    return cached(this.#digests, code.hash, () => this.#add(code));
  }

  /** Also brings back what a restarted server has lost. */
  async renew(): Promise<void> {
    await Promise.all([...this.#readers].map(([digest, read]) => this.#keep(digest, read)));
  }

  async #add(code: Code): Promise<string> {
    const text = JSON.stringify(portable(code));
    const digest = sha256(text);
    const readers = new Map<string, () => Buffer>([[digest, () => Buffer.from(text)]]);
    for (const [hash, path] of Object.entries(assetsOf(code))) readers.set(hash, () => readFileSync(path));
    for (const [hash, read] of readers) {
      await this.#keep(hash, read);
      this.#readers.set(hash, read);
    }
    return digest;
  }

  async #keep(digest: string, read: () => Buffer): Promise<void> {
    const key = KEYS.code(digest);
    const prolong = (): Promise<number> => this.#redis.pexpire(key, LIFETIME_MS.code);
    if (await prolong()) return;
    await this.#inTurn(async () => {
      // Bots may share an asset, so an earlier turn may have sent it.
      if (!(await prolong())) await upload(this.#redis, key, read(), LIFETIME_MS.code);
    });
  }
}

/** The worker's end. */
export class CodeCache {
  readonly #redis: Redis;
  readonly #byDigest = new Map<string, Code>();
  readonly #inTurn = pLimit(1);

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  async fetch(digest: string): Promise<Code> {
    return this.#byDigest.get(digest) ?? this.#inTurn(() => this.#load(digest));
  }

  async #load(digest: string): Promise<Code> {
    // All cores ask at once, and only the first needs the server.
    const known = this.#byDigest.get(digest);
    if (known) return known;
    const sent = JSON.parse((await this.#read(digest)).toString()) as Code;
    const fetched = new Map<string, Buffer>();
    for (const hash of Object.keys(assetsOf(sent))) if (!hasAsset(hash)) fetched.set(hash, await this.#read(hash));
    const placed = sent.kind === 'game' || sent.folder === undefined ? sent : { ...sent, folder: resolve(sent.folder) };
    const code = withAssets(placed, (hash) => fetched.get(hash) as Buffer);
    this.#byDigest.set(digest, code);
    for (const oldest of [...this.#byDigest.keys()].slice(0, -CACHED_CODES)) this.#byDigest.delete(oldest);
    return code;
  }

  async #read(digest: string): Promise<Buffer> {
    const bytes = await download(this.#redis, KEYS.code(digest));
    if (sha256(bytes) === digest) return bytes;
    // The coordinator then sends it again.
    if (bytes.length > 0) await this.#redis.del(KEYS.code(digest));
    throw new Error("A bot's code on the server is missing or altered.");
  }
}
