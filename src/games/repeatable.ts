import type { State } from './contract.ts';
import { gameFault } from './fault.ts';
import { scoresOf } from './features.ts';
import { notationOf } from './notation.ts';

/** Equal for equal positions. */
export function factsOf(state: State): string {
  return JSON.stringify([state.ply, state.turn, state.legalMoves(), scoresOf(state), state.key()]);
}

/** Plays the moves of `game` again from `start`, and throws a GameFault where the two part. */
export function demandRepeatable(game: State, start: State): void {
  const earlier = game.clone();
  const facts = [factsOf(earlier)];
  while (earlier.ply > 0) {
    earlier.undo();
    facts.push(factsOf(earlier));
  }
  for (const state = start.clone(); ; state.play(game.moveAt(state.ply))) {
    if (factsOf(state) !== facts[game.ply - state.ply]) {
      const problem = 'the same moves gave another position. A game has no chance and no memory outside its position.';
      throw gameFault(game.game, problem, notationOf(state));
    }
    if (state.ply === game.ply) return;
  }
}
