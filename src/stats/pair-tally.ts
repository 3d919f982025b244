import type { Outcomes } from '../match/outcomes.ts';
import { type Pair, PairResults } from './pairs.ts';

/** The pairwise results of one run, whose entries are the bots and whose rounds have a game for each seat. */
export class PairTally {
  readonly bots: number;
  readonly #results: PairResults;
  readonly #botOfEntry: Int32Array;
  readonly #rounds: Int32Array;
  #games = 0;

  constructor(bots: number) {
    this.bots = bots;
    this.#results = new PairResults(bots);
    this.#botOfEntry = Int32Array.from({ length: bots }, (_, bot) => bot);
    this.#rounds = new Int32Array(bots);
  }

  add(outcomes: Outcomes): void {
    const { games, seats, entries } = outcomes;
    for (let game = 0; game < games; game++) {
      this.#results.addGame(outcomes, game, this.#botOfEntry);
      if (++this.#games % seats !== 0) continue;
      this.#results.endRound();
      for (let seat = 0; seat < seats; seat++) this.#rounds[entries[game * seats + seat]]++;
    }
  }

  /** The pairs that have finished a round together. */
  get pairs(): Pair[] {
    return this.#results.pairs.filter(({ rated }) => rated.rounds > 0);
  }

  /** By bot, the rounds that it has played. A copy. */
  roundsPlayed(): Int32Array {
    return this.#rounds.slice();
  }
}

export function forEachPair(table: readonly number[], action: (bot: number, other: number) => void): void {
  for (let seat = 1; seat < table.length; seat++) {
    for (let earlier = 0; earlier < seat; earlier++) action(table[earlier], table[seat]);
  }
}
