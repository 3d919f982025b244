import { expect, test } from 'vitest';
import { resolvePool } from '../../src/games/index.ts';
import { Rng } from '../../src/games/rng.ts';
import { GamePacker } from '../../src/match/played.ts';
import { Referee } from '../../src/match/referee.ts';

test('games that are packed over spent ones keep nothing of them', () => {
  const pool = resolvePool('duel', {});
  const pack = (games, plies, spent?) => {
    const packer = new GamePacker(pool, 0, games, spent);
    for (let game = 0; game < games; game++) {
      const referee = new Referee(pool);
      referee.playRandomly(plies, new Rng(plies, game));
      if (!referee.isOver()) referee.forfeit('error', 'It threw.');
      packer.add({ referee, openingPlies: 0, notes: [], effort: [] }, game, [0, 1]);
    }
    return packer.finish(0);
  };
  const spent = pack(4, 9);
  const packed = pack(3, 48, spent);
  expect(packed.outcomes.buffer).toBe(spent.outcomes.buffer);
  expect(packed).toEqual(pack(3, 48));
});
