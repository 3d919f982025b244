import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/paths.ts';
import { sandbox } from '../support/arena.ts';

test.each(['duel', 'trigony'])('level1 to level10 play as the calibrated ladder of %s', async (game) => {
  const box = sandbox();
  const { levels } = JSON.parse(readFileSync(packagePath(`results/levels-${game}.json`), 'utf8'));
  expect(levels).toHaveLength(10);
  const flags = `--game ${game} --format gauntlet --nodes 300 --games 20 --seed 1 --workers 1`;
  await box.ok(`run random ${levels.map(({ level }: any) => `level${level}`).join(' ')} ${flags}`);
  await box.ok(`run random ${levels.map(({ spec }: any) => spec).join(' ')} ${flags}`);
  const games = (await box.records()).map(({ moves }) => moves.join(' '));
  expect(games.slice(0, 20)).toEqual(games.slice(20));
});
