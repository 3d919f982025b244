// What the arena adds to a game of plain functions. All times are CPU times.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Bots from '../../bots/lib/index.ts';
import connectFour from '../../examples/connect-four.ts';
import type * as Sdk from '../../src/embed/index.ts';
import { packagePath } from '../../src/files/package.ts';
import { Rng } from '../../src/games/rng.ts';
import { startArena } from '../lib/arena.ts';
import { medians, rounded, show, type Benchmark } from './figures.ts';
import { usageOf } from './usage.ts';

const RULES = { players: 2 };
const BARE_GAMES = 100_000;
const SEARCHES = 20;

const built = async <Module>(file: string): Promise<Module> =>
  (await import(pathToFileURL(packagePath(`dist/${file}`)).href)) as Module;

let games = 0;
/** Counts the games that are played to their end. It has no `evaluate`, which the bare loop would not call. */
const counted: typeof connectFour = {
  ...connectFour,
  evaluate: undefined,
  scores(position, rules) {
    games++;
    return connectFour.scores(position, rules);
  },
};

async function microsAGame(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  games = 0;
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / games;
}

function playBare(): void {
  const [start, rng] = [counted.start(RULES), new Rng(1)];
  for (let game = 0; game < BARE_GAMES; game++) {
    let position = start;
    for (let legal = counted.legal(position, RULES); legal.length > 0; legal = counted.legal(position, RULES)) {
      position = counted.play(position, rng.pick(legal), RULES);
    }
    counted.scores(position, RULES);
  }
}

/** Of the writer and the worker together. The difference of two runs takes out their start and the compiler's work. */
async function microsAStoredGame(folder: string, example: string, extra: number): Promise<number> {
  const secondsAt = async (count: number): Promise<number> => {
    const command = `run random random --games ${count} --workers 1 --db once.db --game`;
    const { cpuSeconds } = await usageOf(startArena(folder, command, packagePath(`examples/${example}.ts`)));
    rmSync(join(folder, 'once.db'));
    return cpuSeconds;
  };
  return (1e6 * ((await secondsAt(1.25 * extra)) - (await secondsAt(0.25 * extra)))) / extra;
}

export const plain: Benchmark = async ({ folder }) => {
  const [{ createPlayer }, { mcts }] = [await built<typeof Sdk>('sdk.js'), await built<typeof Bots>('bots.js')];
  const search = async (): Promise<void> => {
    for (let seed = 0; seed < SEARCHES; seed++)
      await (await createPlayer(mcts, { game: counted, seed })).chooseMove([]);
  };
  const [bare, playout, stored] = await medians(5, [
    () => microsAGame(playBare),
    () => microsAGame(search),
    () => microsAStoredGame(folder, 'connect-four', 120_000),
  ]);
  const beside = (what: string, micros: number, most: number): void =>
    show(what, `${rounded(micros)} µs, ${rounded(micros / bare)} times`, {
      text: String(most),
      isMet: micros / bare <= most,
    });
  show('a random game of Connect Four in a bare loop', `${rounded(bare)} µs`);
  beside('played, checked and stored by the arena', stored, 8);
  beside('a playout of mcts from the empty board, with the work in its tree', playout, 2.5);
  for (const example of ['dots-and-boxes', 'duel-variants']) {
    show(`a stored game of ${example}.ts`, `${rounded(await microsAStoredGame(folder, example, 20_000))} µs`);
  }
};
