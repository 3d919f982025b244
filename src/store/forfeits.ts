import { cached } from '../base/maps.ts';
import { ForfeitTally } from '../match/forfeit-tally.ts';
import { FORFEIT_REASONS, type BotForfeits } from '../match/record.ts';
import { chunksOf } from './chunks.ts';
import type { Database } from './database.ts';
import { recordReader } from './records.ts';
import { entriesOf, type Run } from './runs.ts';

type LabelOf = (run: Run, entry: number) => string;

/** A tuning's trials, two for each round, go by one label. A run's entries are read only once they are needed. */
export function storedLabels(db: Database): LabelOf {
  const labelsByRun = new Map<number, string[]>();
  return ({ id, variesOneBot }, entry) => {
    const labels = cached(labelsByRun, id, () => entriesOf(db, id).map(({ label }) => label));
    return variesOneBot ? `the trials of ${labels[0]}` : labels[entry];
  };
}

/** The bots that forfeited in these runs. Entries with one label are one bot. */
export function forfeitsOf(db: Database, runs: readonly Run[], labelOf = storedLabels(db)): BotForfeits[] {
  const read = recordReader(db);
  const tally = new ForfeitTally();
  for (const run of runs) {
    for (const { firstId, outcomes } of chunksOf(db, run)) {
      const { seats, entries, forfeits } = outcomes;
      for (let cell = 0; cell < forfeits.length; cell++) {
        if (forfeits[cell] === 0) continue;
        const [game, seat] = [firstId + Math.floor(cell / seats), cell % seats];
        tally.add(labelOf(run, entries[cell]), FORFEIT_REASONS[forfeits[cell] - 1], () => ({
          game,
          ...read(game).forfeits.find((forfeit) => forfeit.seat === seat)!,
        }));
      }
    }
  }
  return tally.bots;
}
