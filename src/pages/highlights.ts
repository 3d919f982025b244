import type { PoolRatings } from '../stats/pool.ts';
import { chunksOf } from '../store/chunks.ts';
import type { Database } from '../store/database.ts';
import type { StoredPool } from '../store/pools.ts';
import { upsetOf } from '../store/search.ts';

export interface Highlights {
  /** The games without a forfeit, counted by the winner's lead over the second. */
  readonly margins: ReadonlyMap<number, number>;
  /** Why each game is worth a look, by its id. */
  readonly notable: ReadonlyMap<number, string>;
}

/** Remembers the first game with the highest figure. */
class Best {
  id: number | undefined;
  #figure = -Infinity;

  offer(id: number, figure: number): void {
    if (figure > this.#figure) [this.id, this.#figure] = [id, figure];
  }
}

export function highlightsOf(db: Database, pool: StoredPool, { ratings }: PoolRatings): Highlights {
  const [leader, runnerUp] = [0, 1].map((rank) => pool.bots.findIndex(({ bot }) => bot === ratings.at(rank)?.bot));
  const margins = new Map<number, number>();
  const [widest, closest, worst, upset, forfeit] = Array.from({ length: 5 }, () => new Best());
  const eloOf = new Map(ratings.map(({ bot, elo }) => [bot, elo]));
  for (const run of pool.runs.filter(({ config }) => !config.isUnchecked)) {
    const botOfEntry = pool.botOfEntry.get(run.id) as Int32Array;
    const elos = Array.from(botOfEntry, (bot) => eloOf.get(pool.bots[bot].bot) ?? NaN);
    for (const { firstId, outcomes } of chunksOf(db, run)) {
      const { games, seats, scores, entries, forfeits } = outcomes;
      for (let game = 0; game < games; game++) {
        let [top, second, ofLeader, ofRunnerUp, forfeited] = [-Infinity, -Infinity, -Infinity, -Infinity, 0];
        for (let cell = game * seats; cell < (game + 1) * seats; cell++) {
          second = Math.max(second, Math.min(top, scores[cell]));
          top = Math.max(top, scores[cell]);
          if (botOfEntry[entries[cell]] === leader) ofLeader = Math.max(ofLeader, scores[cell]);
          if (botOfEntry[entries[cell]] === runnerUp) ofRunnerUp = Math.max(ofRunnerUp, scores[cell]);
          forfeited |= forfeits[cell];
        }
        const gap = upsetOf(outcomes, game * seats, elos);
        if (gap > 0) upset.offer(firstId + game, gap);
        if (forfeited) forfeit.offer(firstId + game, 0);
        if (forfeited) continue;
        margins.set(top - second, (margins.get(top - second) ?? 0) + 1);
        if (top > second) widest.offer(firstId + game, top - second);
        if (ofLeader + ofRunnerUp > -Infinity) closest.offer(firstId + game, -Math.abs(ofLeader - ofRunnerUp));
        if (ofLeader > -Infinity && ofLeader < top) worst.offer(firstId + game, top - ofLeader);
      }
    }
  }
  const candidates = [
    ['Largest win', widest.id],
    ['Closest game of the top two', closest.id],
    ['Biggest upset', upset.id],
    ["The leader's worst defeat", worst.id],
    ['First forfeit', forfeit.id],
  ] as const;
  const notable = new Map<number, string>();
  for (const [reason, id] of candidates) if (id !== undefined && !notable.has(id)) notable.set(id, reason);
  return { margins, notable };
}
