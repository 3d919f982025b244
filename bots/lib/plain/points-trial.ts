import type { Move, Rng, State } from 'triangle-arena';
import type { Budget } from '../budget.ts';
import { leadIn, readScores } from './leads.ts';

const GAMES = 24;
const LEAST_SCORE = 0.75;
/** The grabbing seat takes the best of so many random moves, so that wide games cost no more. */
const SAMPLES = 4;

/**
 * Finds out whether the scores so far are a guide, by games in which one seat grabs points and the others play at
 * random. They are one in Dots and Boxes. They mislead in Reversi, and say nothing in Connect Four.
 */
export class PointsTrial {
  readonly #rng: Rng;
  #games = 0;
  #score = 0;
  #hasEarlyPoints = false;

  constructor(rng: Rng) {
    this.#rng = rng;
  }

  /** Plays the games that are still due, as far as the time allows. They count as no nodes. */
  pointsGuide(state: State, budget: Budget): boolean {
    for (; this.#games === 0 || (this.#games < GAMES && !budget.isLate()); this.#games++) this.#play(state.clone());
    return this.#hasEarlyPoints && this.#score >= LEAST_SCORE * this.#games;
  }

  #play(state: State): void {
    const seat = state.turn;
    const scores = new Float64Array(state.rules.players);
    const overNext = (): number => state.score(seat) - state.score((seat + 1) % scores.length);
    const headStart = overNext();
    const firstLead = leadIn(readScores(state, scores), seat);
    while (!state.isOver()) {
      this.#hasEarlyPoints ||= leadIn(readScores(state, scores), seat) !== firstLead;
      state.play(state.turn === seat ? this.#grab(state, scores) : state.randomMove(this.#rng));
    }
    this.#score += (1 + Math.sign(overNext() - headStart)) / 2;
  }

  #grab(state: State, scores: Float64Array): Move {
    const seat = state.turn;
    let [best, most] = [-1, -Infinity];
    for (let sample = 0; sample < SAMPLES; sample++) {
      const move = state.randomMove(this.#rng);
      state.play(move);
      const lead = leadIn(readScores(state, scores), seat);
      state.undo();
      if (lead > most) [best, most] = [move, lead];
    }
    return best;
  }
}
