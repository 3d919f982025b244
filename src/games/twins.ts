import { cached } from '../base/maps.ts';
import type { Move, State } from './contract.ts';
import { scoresOf } from './features.ts';
import { gameOf, startOf, type Pool } from './index.ts';

/** For each legal move, the lowest one that leads to the same position or to an image of it. */
export function twinsOf(pool: Pool, state: State): Map<Move, Move> {
  const images = gameOf(pool)
    .symmetries(pool.rules)
    .flatMap((symmetry) => {
      const image: State = startOf(pool);
      for (const move of state.history) if (image.isLegal(symmetry[move])) image.play(symmetry[move]);
      const fits = image.ply === state.ply && state.legalMoves().every((move) => image.isLegal(symmetry[move]));
      return fits ? [{ image, symmetry }] : [];
    });
  const lowest = new Map<string, Move>();
  const twins = new Map<Move, Move>();
  for (const move of state.legalMoves()) {
    const names = images.map(({ image, symmetry }) => {
      image.play(symmetry[move]);
      const name = [image.key(), image.turn, ...scoresOf(image)].join();
      image.undo();
      return name;
    });
    twins.set(
      move,
      cached(lowest, names.sort()[0], () => move),
    );
  }
  return twins;
}
