// Results without moves have no identity, since equal ones are common. Only a whole imported run of them is recognised.
import { cached } from '../base/maps.ts';
import { poolKey } from '../games/index.ts';
import type { Outcomes } from '../match/outcomes.ts';
import { sha256 } from '../roster/hash.ts';
import { chunksOf } from './chunks.ts';
import type { Database } from './database.ts';
import { GameKeys, sourceOf, type GameSource } from './known-games.ts';
import type { Run } from './runs.ts';

/** A file may name a player by its label or by its version. */
function playersIn({ config, entries }: GameSource): string[] {
  return entries.flatMap(({ label, hash }) => [label.normalize(), hash]).map((name) => poolKey(config) + name);
}

export class KnownResults {
  readonly #keys: GameKeys;
  readonly #runsByDigest = new Map<string, number[]>();
  readonly #runsByPlayer = new Map<string, number[]>();

  constructor(db: Database, runs: readonly Run[]) {
    this.#keys = new GameKeys(db);
    // Under schema 2, a file that had grown was stored as a further run of only its new rows.
    const digestUpTo = new Map<string, string>();
    for (const run of runs.filter(({ config, played }) => config.isUnchecked && played > 0)) {
      const source = sourceOf(db, run);
      const chunks = Array.from(chunksOf(db, run), ({ outcomes }) => outcomes);
      const [first, end] = [chunks[0].rounds[0], chunks.at(-1)!.rounds.at(-1)! + 1];
      const earlier = digestUpTo.get(poolKey(run.config) + first);
      const digests = [...new Set(['', earlier ?? ''])].map((start) => this.#digestOf(source, chunks, start));
      digestUpTo.set(poolKey(run.config) + end, digests.at(-1)!);
      for (const digest of digests) cached(this.#runsByDigest, digest, () => []).push(run.id);
      for (const player of playersIn(source)) cached(this.#runsByPlayer, player, () => []).push(run.id);
    }
  }

  /** The stored run that holds just these results, in this order. Each is found once. */
  takeRun(source: GameSource, chunks: Iterable<Outcomes>): number | undefined {
    return this.#runsByDigest.get(this.#digestOf(source, chunks))?.shift();
  }

  /** The runs that hold results without moves for any player of these sources. */
  runsSharingPlayers(sources: readonly GameSource[]): number[] {
    const players = [...new Set(sources.flatMap(playersIn))];
    return [...new Set(players.flatMap((player) => this.#runsByPlayer.get(player) ?? []))];
  }

  sharesPlayers(source: GameSource): boolean {
    return playersIn(source).some((player) => this.#runsByPlayer.has(player));
  }

  #digestOf(source: GameSource, chunks: Iterable<Outcomes>, start = ''): string {
    const keyOf = this.#keys.of(source);
    let digest = start;
    for (const outcomes of chunks) {
      for (let game = 0; game < outcomes.games; game++) digest = sha256(digest + keyOf(outcomes, game));
    }
    return digest;
  }
}
