// An app's log of Triangle Duel for simulated people, and the ladder that they played.
import { groupBy } from '../../src/base/maps.ts';
import { newState } from '../../src/games/index.ts';
import type { Rng } from '../../src/games/rng.ts';
import type { History } from '../../src/stats/people/histories.ts';
import { LADDER } from '../simulate/people.ts';

export const LEVEL_NAMES = ['easy', 'medium', 'hard', 'expert'];

export const LADDER_FILE = JSON.stringify({
  game: 'duel',
  rules: { players: 2 },
  levels: LEVEL_NAMES.map((name, at) => ({ name, spec: `level${at + 1}`, elo: LADDER[at] })),
});

function randomGame(rng: Rng): { moves: string[]; score: number } {
  const state = newState('duel');
  while (!state.isOver()) state.play(state.randomMove(rng));
  const score = (1 + Math.sign(state.score(0) - state.score(1))) / 2;
  return { moves: state.history.map((move) => state.formatMove(move)), score };
}

/** Each result gets the moves of a random game that ended so. People abandon the share `leaving` of their losses. */
export function* logOf(histories: readonly History[], leaving: number, rng: Rng): Generator<string> {
  const stock = groupBy(
    Array.from({ length: 500 }, () => randomGame(rng)),
    ({ score }) => score,
  );
  for (const [person, history] of histories.entries()) {
    for (const { level, isFirstSeat, score } of history) {
      const seats = [`player-${person}`, LEVEL_NAMES[level]];
      const { moves } = rng.pick(stock.get(isFirstSeat ? score! : 1 - score!)!);
      const record = {
        game: 'duel',
        seats: isFirstSeat ? seats : seats.toReversed(),
        moves: score === 0 && rng.float() < leaving ? moves.slice(0, rng.int(moves.length)) : moves,
        date: `2026-03-${10 + rng.int(20)}`,
        device: { kind: rng.pick(['phone', 'tablet']) },
      };
      yield `${JSON.stringify(record)}\n`;
    }
  }
}
