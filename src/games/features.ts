import type { State } from './contract.ts';

export function scoresOf(state: State): number[] {
  return Array.from({ length: state.rules.players }, (_, seat) => state.score(seat));
}

/** Every seat, beginning with the mover's. */
export function seatsFromMover({ turn, rules: { players } }: State): number[] {
  return Array.from({ length: players }, (_, offset) => (turn + offset) % players);
}

export function scoresFromMover(state: State): number[] {
  return seatsFromMover(state).map((seat) => state.score(seat));
}

export function featuresOf(state: State): number[] {
  return state.features?.() ?? commonFeatures(state);
}

/** What any game can say: for each move whether it is legal, then the scores. */
export function commonFeatures(state: State): number[] {
  const legal = Array<number>(state.moveRange).fill(0);
  for (const move of state.legalMoves()) legal[move] = 1;
  return [...legal, ...scoresFromMover(state)];
}
