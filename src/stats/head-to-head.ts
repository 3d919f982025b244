import type { Outcomes } from '../match/outcomes.ts';
import { lineKey } from './duplicates.ts';
import { Repetition } from './repetition.ts';
import { RoundLog } from './round-log.ts';
import { type EloEstimate, pointsAgainst } from './scale.ts';
import { eloOfRounds, type RoundScores } from './score.ts';

/**
 * How forfeits are scored. Nobody knows how such a game would have ended, so `worst` takes each that the opponent
 * forfeited as the bot's loss, and `best` each that the bot forfeited as its win.
 */
export const SCORINGS = ['played', 'worst', 'best'] as const;
export type Scoring = (typeof SCORINGS)[number];

/** The rounds of a bot in one seat against an opponent in all the others. A round has a game for each seat. */
export class HeadToHead {
  readonly log = new RoundLog();
  readonly forfeits = { own: 0, opponent: 0 };
  games = 0;
  /** Whether the last whole round had nothing but repeats of earlier games. */
  wasRepeat = false;
  readonly #entry: number;
  readonly #seats: number;
  readonly #points: Record<Scoring, number[]> = { played: [], worst: [], best: [] };
  readonly #comparisons: number[] = [];
  #round = { played: 0, worst: 0, best: 0, isNew: false };
  #repetition: Repetition | undefined;

  constructor(entry: number, seats: number) {
    this.#entry = entry;
    this.#seats = seats;
  }

  /** Returns whether the game ends a round. */
  addGame(outcomes: Outcomes, game: number): boolean {
    const { entries, ranks, forfeits } = outcomes;
    const round = this.#round;
    const start = game * this.#seats;
    const own = entries.indexOf(this.#entry, start);
    let points = 0;
    let gifts = 0;
    for (let cell = start; cell < start + this.#seats; cell++) {
      if (cell === own) continue;
      points += pointsAgainst(ranks[own], ranks[cell]);
      if (forfeits[cell] !== 0) gifts++;
    }
    this.forfeits.opponent += gifts;
    if (forfeits[own] !== 0) this.forfeits.own++;
    round.played += points;
    round.worst += gifts > 0 ? 0 : points;
    round.best += forfeits[own] !== 0 ? this.#seats - 1 : points;
    if (this.log.addGame(outcomes.openings[game], lineKey(outcomes, game))) round.isNew = true;
    if (++this.games % this.#seats !== 0) return false;

    for (const scoring of SCORINGS) this.#points[scoring].push(round[scoring]);
    this.#comparisons.push(this.#seats * (this.#seats - 1));
    this.wasRepeat = !round.isNew;
    this.#round = { played: 0, worst: 0, best: 0, isNew: false };
    this.#repetition = undefined;
    this.log.endRound();
    return true;
  }

  get repetition(): Repetition {
    return (this.#repetition ??= new Repetition(this.log));
  }

  scores(scoring: Scoring): RoundScores {
    return { points: this.#points[scoring], comparisons: this.#comparisons };
  }

  lead(scoring: Scoring, sharesLuck = false): EloEstimate {
    return eloOfRounds(this.scores(scoring), this.repetition, this.#seats, sharesLuck);
  }
}
