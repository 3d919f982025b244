import { resolvePool } from '../../src/games/index.ts';
import { Rng } from '../../src/games/rng.ts';
import { Referee } from '../../src/match/referee.ts';
import type { ShownGame } from '../../src/web/page-data.ts';

/** A game of random moves. The seat that is to move at `forfeitAt` forfeits. */
export function randomGame(game: string, seats: string[], { rules = {}, forfeitAt = -1 } = {}): ShownGame {
  const pool = resolvePool(game, { ...rules, players: seats.length });
  const referee = new Referee(pool);
  const rng = new Rng(1);
  while (!referee.isOver()) {
    if (referee.ply === forfeitAt) referee.forfeit('timeout', 'No move within 50 ms.');
    else referee.submit(referee.view().randomMove(rng));
  }
  return {
    ...pool,
    id: 17,
    seats,
    bots: seats.map(() => ({ hash: '3fa9c1d2e4b5', params: { depth: 4 } })),
    openingPlies: 4,
    moves: referee.notation(),
    scores: seats.map((_, seat) => referee.score(seat)),
    ranks: seats.map((_, seat) => referee.rank(seat)),
    forfeits: referee.forfeits,
  };
}
