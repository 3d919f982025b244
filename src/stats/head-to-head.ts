import type { Outcomes } from '../match/outcomes.ts';
import { lineKey } from './duplicates.ts';
import type { Pass } from './passes.ts';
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

const NO_POINTS = { played: 0, worst: 0, best: 0, comparisons: 0, isNew: false };

/** The rounds of a bot against an opponent, with any share of the seats. */
export class HeadToHead {
  readonly log = new RoundLog();
  readonly forfeits = { own: 0, opponent: 0 };
  games = 0;
  /** The games by who forfeited in them. */
  readonly gamesForfeitedBy = { own: 0, opponent: 0, neither: 0 };
  /** Whether the last whole round had nothing but repeats of earlier games. */
  wasRepeat = false;
  /** Takes the games of a pool in place of `addGame`. */
  readonly pass: Pass = { addGame: (...game) => this.#count(...game), endRound: () => this.#endRound() };
  readonly #bot: number;
  readonly #seats: number;
  readonly #points: Record<Scoring, number[]> = { played: [], worst: [], best: [] };
  readonly #comparisons: number[] = [];
  #round = { ...NO_POINTS };
  #repetition: Repetition | undefined;

  constructor(bot: number, seats: number) {
    this.#bot = bot;
    this.#seats = seats;
  }

  /** Takes the next game of one run, whose entries are the bots. Returns whether it ends a round. */
  addGame(outcomes: Outcomes, game: number): boolean {
    this.#count(outcomes, game);
    if (this.games % this.#seats === 0) this.#endRound();
    return this.games % this.#seats === 0;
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

  #count(outcomes: Outcomes, game: number, botOfEntry?: Int32Array): void {
    const { entries, ranks, forfeits } = outcomes;
    const [start, end] = [game * this.#seats, (game + 1) * this.#seats];
    const isOwn = (cell: number): boolean => (botOfEntry?.[entries[cell]] ?? entries[cell]) === this.#bot;
    let [points, comparisons, faults, gifts] = [0, 0, 0, 0];
    for (let cell = start; cell < end; cell++) {
      if (forfeits[cell] !== 0 && isOwn(cell)) faults++;
      else if (forfeits[cell] !== 0) gifts++;
      for (let other = start; other < end && isOwn(cell); other++) {
        if (isOwn(other)) continue;
        points += pointsAgainst(ranks[cell], ranks[other]);
        comparisons++;
      }
    }
    if (comparisons === 0) return;
    this.forfeits.own += faults;
    this.forfeits.opponent += gifts;
    this.gamesForfeitedBy.own += Number(faults > 0);
    this.gamesForfeitedBy.opponent += Number(gifts > 0);
    this.gamesForfeitedBy.neither += Number(faults + gifts === 0);
    this.games++;
    const round = this.#round;
    round.played += points;
    round.worst += gifts > 0 ? 0 : points;
    round.best += faults > 0 ? comparisons : points;
    round.comparisons += comparisons;
    if (this.log.addGame(outcomes.openings[game], lineKey(outcomes, game, botOfEntry))) round.isNew = true;
  }

  #endRound(): void {
    const round = this.#round;
    if (round.comparisons === 0) return;
    for (const scoring of SCORINGS) this.#points[scoring].push(round[scoring]);
    this.#comparisons.push(round.comparisons);
    this.wasRepeat = !round.isNew;
    this.#round = { ...NO_POINTS };
    this.#repetition = undefined;
    this.log.endRound();
  }
}
