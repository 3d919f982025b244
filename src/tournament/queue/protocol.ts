/*
 * A coordinator keeps an offer alive on the server. Workers that accept it take its batches from a
 * BullMQ queue of its own, and push their messages onto its list. So a worker that refuses never
 * holds up the work, and whatever a dead coordinator left goes with its offer.
 */
import { createHmac, timingSafeEqual } from 'node:crypto';
import { Packr } from 'msgpackr';
import { SECRET_VARIABLE } from '../../base/defaults.ts';
import { InputError } from '../../base/errors.ts';
import { RULES_VERSION } from '../../games/index.ts';
import type { Batch } from '../../match/batch.ts';
import type { PlayedGames } from '../../match/played.ts';
import { SDK_VERSION } from '../../sdk/profile.ts';

/** `Sealer`, `Offer.versions` and `Greeting` never change, so that any two versions can say why they differ. */
export const VERSIONS = { protocol: 3, rules: RULES_VERSION, sdk: SDK_VERSION };

export interface Offer {
  readonly versions: typeof VERSIONS;
  /** Rises when the coordinator cancels what it has sent. */
  readonly epoch: number;
  readonly memoryMb: number;
  readonly watchdogMs: number;
}

export interface Order {
  readonly id: number;
  readonly epoch: number;
  readonly batch: Batch;
  /** For the hash of each bot, and of a game that is a module, the digest under which its code is on the server. */
  readonly digests: Readonly<Record<string, string>>;
}

/** Sent every second. A worker that leaves says so with no cores. */
export interface Greeting {
  readonly type: 'greeting';
  readonly worker: string;
  readonly cores: number;
  readonly refusal?: string;
}

export type Message =
  | Greeting
  | { readonly type: 'played'; readonly worker: string; readonly id: number; readonly parts: readonly PlayedGames[] }
  | { readonly type: 'failed'; readonly worker: string; readonly id: number; readonly cause: string }
  | { readonly type: 'broken'; readonly id: number; readonly fault: string }
  | { readonly type: 'returned'; readonly id: number };

export const KEYS = {
  queuePrefix: 'arena',
  offers: 'arena:offers',
  offer: (coordinator: string): string => `arena:offer:${coordinator}`,
  messages: (coordinator: string): string => `arena:messages:${coordinator}`,
  code: (digest: string): string => `arena:code:${digest}`,
  upload: (id: string): string => `arena:upload:${id}`,
};

/** How long the server keeps what nobody renews. */
export const LIFETIME_MS = { messages: 120_000, code: 600_000, upload: 60_000 };
export const HEARTBEAT_MS = 1000;
/** Long enough that the round trip between two batches is lost in it. */
export const BATCH_MS = 200;

const SIGNATURE_BYTES = 32;
const packr = new Packr({ moreTypes: true, useRecords: false });

interface Sealed {
  offer: Offer;
  order: Order;
  message: Message;
}

/** Signs with the shared secret. A signature holds for one kind of value and one coordinator only. */
export class Sealer {
  readonly #secret: string;

  constructor(secret = process.env[SECRET_VARIABLE] ?? '') {
    if (secret === '') {
      throw new InputError(
        `--queue needs a shared secret. Set ${SECRET_VARIABLE} to the same long, random text on every machine.`,
      );
    }
    this.#secret = secret;
  }

  seal<Kind extends keyof Sealed>(kind: Kind, coordinator: string, value: Sealed[Kind]): Buffer {
    const body = packr.pack(value);
    return Buffer.concat([this.#sign(kind, coordinator, body), body]);
  }

  /** Undefined unless the signature holds; nothing is decoded before that. */
  open<Kind extends keyof Sealed>(kind: Kind, coordinator: string, sealed: Buffer): Sealed[Kind] | undefined {
    const body = sealed.subarray(SIGNATURE_BYTES);
    const isSigned =
      body.length > 0 && timingSafeEqual(sealed.subarray(0, SIGNATURE_BYTES), this.#sign(kind, coordinator, body));
    return isSigned ? (packr.unpack(body) as Sealed[Kind]) : undefined;
  }

  #sign(kind: string, coordinator: string, body: Buffer): Buffer {
    return createHmac('sha256', this.#secret).update(`${kind} ${coordinator}\n`).update(body).digest();
  }
}

/** Why this arena cannot work for a coordinator of those versions, if it cannot. */
export function versionMismatch(theirs: Offer['versions']): string | undefined {
  const part = (['protocol', 'rules', 'sdk'] as const).find((each) => theirs[each] !== VERSIONS[each]);
  return (
    part &&
    `The coordinator has ${part} version ${theirs[part]}, and the worker ${VERSIONS[part]}. Install the same release on both.`
  );
}
