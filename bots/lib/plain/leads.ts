import type { State } from 'triangle-arena';

/** A seat's lead over its best rival. */
export function leadIn(scores: Float64Array, seat: number): number {
  let rival = -Infinity;
  for (let other = 0; other < scores.length; other++)
    if (other !== seat && scores[other] > rival) rival = scores[other];
  return scores[seat] - rival;
}

/** Fills `scores` with the scores so far. */
export function readScores(state: State, scores: Float64Array): Float64Array {
  for (let seat = 0; seat < scores.length; seat++) scores[seat] = state.score(seat);
  return scores;
}

/** Fills `scores` with the game's guess at the final scores, or with the scores so far if it makes none. */
export function guessScores(state: State, scores: Float64Array): Float64Array {
  if (!state.evaluate) return readScores(state, scores);
  state.evaluate(scores);
  return scores;
}
