// How well a ladder keeps its strength, and how soon a bundle finds a person's level.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { percent } from '../../src/base/numerals.ts';
import type * as Bundle from '../../src/embed/bundle.d.ts';
import { Rng } from '../../src/games/rng.ts';
import type { Ladder } from '../../src/procedures/calibrate/ladder.ts';
import { MATCH_ELO } from '../../src/procedures/calibrate/match.ts';
import type { SuiteResult } from '../../src/procedures/regress/regress.ts';
import type { Totals } from '../../src/procedures/steps.ts';
import { scoreOfElo } from '../../src/stats/scale.ts';
import { arena, startArena } from '../lib/arena.ts';
import { median, rounded, show, type Benchmark } from './figures.ts';

const PEOPLE = { count: 10_000, levels: 10, step: 200, games: 6 };
const MATCHES = { seeds: 20, truthGames: 10_000 };
const CHECKS = 100;

/** People lie evenly from the first level to the last, never draw, and take each suggestion from the first game on. */
const nextLevels: Benchmark = async ({ folder }) => {
  const { count, step, games } = PEOPLE;
  const levels = Array.from({ length: PEOPLE.levels }, (_, at) => ({ name: `l${at}`, spec: 'random', elo: at * step }));
  writeFileSync(join(folder, 'ladder.json'), JSON.stringify({ levels }));
  await arena(folder, 'bundle ladder.json --out opponents.mjs');
  const { bots, nextLevel } = (await import(pathToFileURL(join(folder, 'opponents.mjs')).href)) as typeof Bundle;
  const rng = new Rng(1);
  let near = 0;
  for (let person = 0; person < count; person++) {
    const elo = rng.float() * step * (levels.length - 1);
    const results: Bundle.Result[] = [];
    while (results.length < games) {
      const bot = nextLevel(results);
      results.push({ bot, score: Number(rng.float() < scoreOfElo(elo - step * bots.indexOf(bot))) });
    }
    if (Math.abs(bots.indexOf(nextLevel(results)) - Math.round(elo / step)) <= 1) near++;
  }
  const target = { text: 'at least 85%', isMet: near >= 0.85 * count };
  show(`within one level of the best after ${games} games`, percent(near / count), target);
};

/** Greedy with the chance `skill`, and otherwise random. */
function writeBot(folder: string, name: string, skill: string): void {
  const code = `import { defineBot } from 'triangle-arena';
export default defineBot({
  params: { strength: { default: 1, min: 0, max: 1 } },
  create: ({ params: { strength }, rng }) => ({
    choose: (state) =>
      rng.float() < ${skill}
        ? rng.shuffle(state.legalMoves()).reduce((best, move) => (state.gain(move) > state.gain(best) ? move : best))
        : state.randomMove(rng),
  }),
});`;
  writeFileSync(join(folder, name), code);
}

/** Each command gets a database of its own, so that the old code comes from the yardstick. */
async function resultOf<Result>(folder: string, command: string, seed: number): Promise<Result> {
  const db = `${command.split(' ')[0]}-${seed}.db`;
  return JSON.parse(
    (await startArena(folder, `${command} --seed ${seed} --workers 1 --db ${db} --json`).ended).stdout,
  ) as Result;
}

async function calibrate(folder: string): Promise<Ladder> {
  for (const name of ['bot.ts', 'old.ts']) writeBot(folder, name, 'strength');
  return resultOf(
    folder,
    'calibrate --skip-probe ./bot.ts --from 0.2 --to 0.8 --names easy,medium,hard --out ladder.json',
    0,
  );
}

/** The bot's skill becomes the square of its strength. Many fresh games then measure what each match really is. */
const matches: Benchmark = async ({ folder }) => {
  const old = (await calibrate(folder)).levels.map(({ value }) => `./old.ts:strength=${value}`);
  writeBot(folder, 'bot.ts', 'strength ** 2');
  const [errors, games]: number[][] = [[], []];
  for (let seed = 1; seed <= MATCHES.seeds; seed++) {
    const command = 'calibrate --skip-probe ./bot.ts --match ladder.json --names easy,fair,medium,hard --out new.json';
    const { levels, verdict } = await resultOf<Ladder & Totals>(folder, command, seed).then((result) => {
      games.push(result.games);
      return result;
    });
    if (verdict !== 'pass') continue;
    const leadOf = async (level: number, rival: number): Promise<number> => {
      const check = `calibrate --skip-probe --check ${old[rival]} ${levels[level].spec} --games ${MATCHES.truthGames}`;
      return (await resultOf<Ladder>(folder, check, 100 * seed + 10 * level + rival)).levels[1].elo;
    };
    errors.push(
      await leadOf(0, 0),
      ((await leadOf(1, 0)) + (await leadOf(1, 1))) / 2,
      await leadOf(2, 1),
      await leadOf(3, 2),
    );
  }
  const within = errors.filter((error) => Math.abs(error) <= MATCH_ELO).length;
  show('ladders restored', `${errors.length / 4} of ${MATCHES.seeds}, in a median of ${rounded(median(games))} games`);
  const target = { text: 'at least 95%', isMet: errors.length > 0 && within >= 0.95 * errors.length };
  show(`their levels that are truly within ${MATCH_ELO} Elo`, `${within} of ${errors.length}`, target);
  const sizes = errors.map(Math.abs);
  show('the error', `a median of ${rounded(median(sizes))} Elo, and at most ${rounded(Math.max(...sizes))}`);
};

/** The edit draws one more random number, so the bot is as strong as it was and no round cancels. */
const falseAlarms: Benchmark = async ({ folder }) => {
  await calibrate(folder);
  writeBot(folder, 'bot.ts', '(rng.float(), strength)');
  writeFileSync(join(folder, 'regress.yaml'), 'kind: ladder\nfile: ladder.json');
  const counts = { pass: 0, fail: 0, inconclusive: 0 };
  for (let seed = 1; seed <= CHECKS; seed++) counts[(await resultOf<SuiteResult>(folder, 'regress', seed)).verdict]++;
  const figure = `${counts.fail} fail, and ${counts.inconclusive} are inconclusive`;
  show(`of ${CHECKS} checks of levels that are as strong`, figure, { text: 'at most 3 fail', isMet: counts.fail <= 3 });
};

export const LADDERS = { 'next-level': nextLevels, 'ladder-match': matches, 'ladder-check': falseAlarms };
