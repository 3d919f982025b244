// What learned bots need: training data, large files and promises.
import { randomBytes } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/files/package.ts';
import { arena, startArena } from '../lib/arena.ts';
import { secondsOf } from './engine.ts';
import { medians, rounded, show, type Benchmark } from './figures.ts';
import { usageOf } from './usage.ts';

/** Random games of Triangle Duel have a little over 37 chosen moves each. */
const PLAY = 'run random random --games 27000 --seed 1';

export const training: Benchmark = async ({ folder }) => {
  await arena(folder, PLAY);
  const write = 'export --positions --out positions.npz';
  const [played, exported] = await medians(5, [
    () => secondsOf(folder, PLAY),
    async () => (await arena(folder, write)).seconds,
  ]);
  const [one, twelve] = [
    await usageOf(startArena(folder, write)),
    await usageOf(startArena(folder, `${write} --symmetries --limit 9000`)),
  ];
  const figure = `${rounded(exported)} s, ${rounded(exported / played)} times the ${rounded(played)} s of playing`;
  show(one.stderr.trim(), figure, { text: '10 times', isMet: exported <= 10 * played });
  show('its memory, and that for four times the positions', `${rounded(one.peakMb)} and ${rounded(twelve.peakMb)} MB`);
};

export const weights: Benchmark = async ({ folder }) => {
  writeFileSync(join(folder, 'weights.bin'), randomBytes(1e8));
  const random = readFileSync(packagePath('bots/random.ts'), 'utf8');
  for (const version of [1, 2]) {
    writeFileSync(join(folder, 'bot.ts'), `import bytes from './weights.bin'; bytes[0] = ${version};\n${random}`);
    const { seconds, peakMb } = await usageOf(startArena(folder, 'run ./bot.ts random --games 2 --workers 1'));
    const storedMb = statSync(join(folder, 'results/arena.db')).size / 1e6;
    show(
      `version ${version} of a bot with a 100 MB file`,
      `${rounded(seconds)} s, ${rounded(peakMb)} MB at most, ${rounded(storedMb)} MB stored`,
    );
  }
};
