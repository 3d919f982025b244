// Whether one version of a bot is weaker than the one before, as one of many such questions.
import type { Outcomes } from '../match/outcomes.ts';
import { lineKey } from './duplicates.ts';
import { Repetition } from './repetition.ts';
import { RoundLog } from './round-log.ts';
import { normalTail, pointsAgainst, type EloEstimate } from './scale.ts';
import { eloOfRounds, sumsOf, correctedScatter } from './score.ts';

const FALSE_ALARMS = 0.05;
/** A comparison's games are doubled while it is in doubt, so it is judged so many times at most. */
export const LOOKS = 5;
/** A drop is in doubt while the 95% interval holds a loss of so many Elo, or lies below 0 without being sure. */
const DOUBTFUL_ELO = 50;
/** Once the average game has been played so often, more of them tell nothing. */
const USED_UP_REPEATS = 4;

/** The standard errors by which a drop must show. The allowance is shared among all comparisons and all their looks. */
export function sureLevel(comparisons: number): number {
  let z = 1;
  while (normalTail(z) > FALSE_ALARMS / (LOOKS * Math.max(1, comparisons))) z += 0.01;
  return z;
}

/** A pass over the games of two bots, seen from `newer`. Any share of the seats will do. */
export class Comparison {
  games = 0;
  /** The games that the newer one forfeited, that the older one did, and that neither did. */
  readonly counts = { newer: 0, older: 0, sound: 0 };
  readonly #newer: number;
  readonly #seats: number;
  readonly #log = new RoundLog();
  readonly #scores = { points: [] as number[], comparisons: [] as number[] };
  #round = { points: 0, comparisons: 0 };

  constructor(newer: number, seats: number) {
    this.#newer = newer;
    this.#seats = seats;
  }

  addGame(outcomes: Outcomes, game: number, botOfEntry: Int32Array): void {
    const [own, others]: number[][] = [[], []];
    for (let cell = game * this.#seats; cell < (game + 1) * this.#seats; cell++)
      (botOfEntry[outcomes.entries[cell]] === this.#newer ? own : others).push(cell);
    if (own.length === 0 || others.length === 0) return;
    for (const cell of own)
      for (const other of others) this.#round.points += pointsAgainst(outcomes.ranks[cell], outcomes.ranks[other]);
    this.#round.comparisons += own.length * others.length;
    const [newer, older] = [own, others].map((side) => side.some((cell) => outcomes.forfeits[cell] !== 0));
    this.counts.newer += Number(newer);
    this.counts.older += Number(older);
    this.counts.sound += Number(!newer && !older);
    this.#log.addGame(outcomes.openings[game], lineKey(outcomes, game, botOfEntry));
    this.games++;
  }

  endRound(): void {
    if (this.#round.comparisons === 0) return;
    this.#scores.points.push(this.#round.points);
    this.#scores.comparisons.push(this.#round.comparisons);
    this.#round = { points: 0, comparisons: 0 };
    this.#log.endRound();
  }

  /** The scatter is taken around an even score, so a few rounds or openings can never be sure. */
  judge(z: number): { lead: EloEstimate; finding: 'drop' | 'doubt' | 'none'; isUsedUp: boolean } {
    const repetition = new Repetition(this.#log);
    const lead = eloOfRounds(this.#scores, repetition, this.#seats);
    const sums = sumsOf(this.#scores);
    const corrected = repetition.isAbsent ? 0 : correctedScatter(this.#scores, repetition, 0.5, z).scatter;
    const isUsedUp = this.games > USED_UP_REPEATS * this.#log.differentGames;
    if (sums.comparisons / 2 - sums.points > z * Math.sqrt(Math.max(sums.scatter(0.5), corrected)))
      return { lead, finding: 'drop', isUsedUp };
    return { lead, finding: lead.low < -DOUBTFUL_ELO || lead.high < 0 ? 'doubt' : 'none', isUsedUp };
  }
}
