// Hands a game over to the second bot at each cut. What the first bot's seat then ends with, less what it ends with from
// the cut before, is what the first bot gained between the two.
import { groupBy } from '../../base/maps.ts';
import { sumOf } from '../../base/numerals.ts';
import type { GameRecord } from '../../match/record.ts';
import { sha256 } from '../../roster/hash.ts';
import { jointLevel, meanGain, type Interval } from '../../stats/mean.ts';
import { scriptOf, type UnstoredGame } from '../../tournament/unstored.ts';
import type { Ask } from './moves.ts';

export interface Gain extends Interval {
  /** In points of the first bot's final margin. */
  readonly gain: number;
}

export interface HandedOver {
  /** Equal for the games of a round, and of any round that repeats it. */
  readonly sample: string;
  /** The seat's final margin when it is handed over at the start, at each cut, and never. */
  readonly margins: readonly number[];
}

/** Over the average rival, as in a table of ratings. */
function leadOverRivals(scores: readonly number[], seat: number): number {
  return scores[seat] - sumOf(scores.toSpliced(seat, 1)) / (scores.length - 1);
}

/** Leaves out each game in which a bot forfeits, since its points say nothing. */
export async function handOver(
  ask: Ask,
  label: string,
  records: readonly GameRecord[],
  cuts: readonly number[],
): Promise<HandedOver[]> {
  const rounds = groupBy(records, ({ round }) => round);
  let games = records
    .filter(({ forfeits }) => forfeits.length === 0)
    .map((record) => ({ record, script: scriptOf(record), endings: [] as UnstoredGame[] }));
  for (const cut of [0, ...cuts]) {
    const handovers = games.map(({ script: { index, moves, from }, endings }) => {
      const given = moves.slice(0, Math.max(from, cut));
      // If the second bot came to this position by itself, its game from the cut before serves again, and gains exactly 0.
      const known = endings.findLast(({ answers }) => given.every((move, ply) => answers[ply] === move));
      return { known, script: { index, moves: given, from: given.length } };
    });
    const played = await ask(
      1,
      handovers.flatMap(({ known, script }) => (known ? [] : [script])),
    );
    for (const [at, { known }] of handovers.entries())
      games[at].endings.push(known ?? (played.shift() as UnstoredGame));
    games = games.filter(({ endings }) => endings.every(({ forfeit }) => !forfeit));
  }
  return games.map(({ record, endings }) => ({
    sample: sha256(JSON.stringify(rounds.get(record.round)?.map(({ moves }) => moves))).slice(0, 16),
    margins: [...endings, record].map(({ scores }) => leadOverRivals(scores, record.seats.indexOf(label))),
  }));
}

/** The gain in each phase and in the whole game. All their intervals hold together in 95% of cases. */
export function gainsOf(games: readonly HandedOver[]): { phases: Gain[]; whole: Gain } {
  const samples = [...groupBy(games, ({ sample }) => sample).values()];
  const phases = games[0].margins.length - 1;
  const all = games.flatMap(({ margins }) => margins);
  const swing = Math.sqrt(sumOf(all.map((margin) => margin ** 2)) / all.length) || 1;
  const between = (start: number, end: number): Gain => {
    const gains = samples.map((sample) => sample.map(({ margins }) => margins[end] - margins[start]));
    return meanGain(gains, swing, jointLevel(phases + 1));
  };
  return { phases: Array.from({ length: phases }, (_, phase) => between(phase, phase + 1)), whole: between(0, phases) };
}
