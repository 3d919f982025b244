import { counted } from '../base/numerals.ts';
import { courseReader } from '../match/course.ts';
import type { PoolRatings } from '../stats/pool.ts';
import { chunksOf } from '../store/chunks.ts';
import type { Database } from '../store/database.ts';
import type { StoredPool } from '../store/pools.ts';
import { movesReader } from '../store/records.ts';
import { marginOf } from '../store/sorting.ts';

/** A page must be quick, so only the latest games are played through. A module's games take far longer. */
const MOST_REPLAYED = { builtIn: 10_000, module: 300 };

export interface Highlights {
  /** The games without a forfeit, counted by the winner's lead over the second. */
  readonly margins: ReadonlyMap<number, number>;
  /** Why each game is worth a look, by its id. */
  readonly notable: ReadonlyMap<number, string>;
}

/** Remembers the first game with the highest figure. */
class Best {
  id: number | undefined;
  figure = -Infinity;

  offer(id: number, figure: number): void {
    if (figure > this.figure) [this.id, this.figure] = [id, figure];
  }
}

function bestCourses(db: Database, { pool }: StoredPool, all: readonly number[]): [string, number | undefined][] {
  if (all.length === 0) return [];
  const ids = all.slice(-MOST_REPLAYED[pool.gameHash ? 'module' : 'builtIn']);
  const [courseOf, movesOf] = [courseReader(pool), movesReader(db, pool)];
  const [comebacks, changes] = [new Best(), new Best()];
  for (const id of ids) {
    const { comeback, leadChanges } = courseOf(movesOf(id));
    if (comeback > 0) comebacks.offer(id, comeback);
    if (leadChanges > 1) changes.offer(id, leadChanges);
  }
  const scope = ids.length < all.length ? ` in the latest ${counted(ids.length, 'game')}` : '';
  return [
    [`Biggest comeback${scope}: ${counted(comebacks.figure, 'point')}`, comebacks.id],
    [`Most changes of lead${scope}: ${changes.figure}`, changes.id],
  ];
}

export function highlightsOf(db: Database, pool: StoredPool, { ratings }: PoolRatings): Highlights {
  const [leader, runnerUp] = [0, 1].map((rank) => pool.bots.findIndex(({ bot }) => bot === ratings.at(rank)?.bot));
  const margins = new Map<number, number>();
  const [widest, closest, worst, forfeit] = Array.from({ length: 4 }, () => new Best());
  const finished: number[] = [];
  for (const run of pool.runs.filter(({ config }) => !config.isUnchecked)) {
    const botOfEntry = pool.botOfEntry.get(run.id) as Int32Array;
    for (const { firstId, outcomes } of chunksOf(db, run)) {
      const { games, seats, scores, entries } = outcomes;
      for (let game = 0; game < games; game++) {
        const margin = marginOf(outcomes, game);
        if (margin === undefined) {
          forfeit.offer(firstId + game, 0);
          continue;
        }
        let [top, ofLeader, ofRunnerUp] = [-Infinity, -Infinity, -Infinity];
        for (let cell = game * seats; cell < (game + 1) * seats; cell++) {
          top = Math.max(top, scores[cell]);
          if (botOfEntry[entries[cell]] === leader) ofLeader = Math.max(ofLeader, scores[cell]);
          if (botOfEntry[entries[cell]] === runnerUp) ofRunnerUp = Math.max(ofRunnerUp, scores[cell]);
        }
        finished.push(firstId + game);
        margins.set(margin, (margins.get(margin) ?? 0) + 1);
        if (margin > 0) widest.offer(firstId + game, margin);
        if (ofLeader + ofRunnerUp > -Infinity) closest.offer(firstId + game, -Math.abs(ofLeader - ofRunnerUp));
        if (ofLeader > -Infinity && ofLeader < top) worst.offer(firstId + game, top - ofLeader);
      }
    }
  }
  const candidates = [
    ...bestCourses(db, pool, finished),
    ['Closest game of the top two', closest.id],
    ['Largest win', widest.id],
    ["The leader's worst defeat", worst.id],
    ['First forfeit', forfeit.id],
  ] as const;
  const notable = new Map<number, string>();
  for (const [reason, id] of candidates) if (id !== undefined && !notable.has(id)) notable.set(id, reason);
  return { margins, notable };
}
