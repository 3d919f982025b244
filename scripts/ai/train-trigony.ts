// Trains Trigony's network from nothing, and writes bots/lib/trigony-weights.bin. It first imitates `mcts`, and then learns
// from its own games. Each generation's games are played while the one before is learned.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Rng } from 'triangle-arena';
import { packagePath } from '../../src/files/package.ts';
import { scratchFolder } from '../lib/arena.ts';
import { playGames, type Pool } from './trigony-games.ts';
import { TrigonyStudent, type Lesson } from './trigony-student.ts';

const GENERATIONS = 28;
const KEPT_GENERATIONS = 3;
const BATCH = 32;
const NODES = { first: 64, last: 160 };
const RATE = { first: 0.002, last: 0.0003 };
const REACH = { first: 0.97, last: 0.9 };
const EVERY_GENERATION: readonly Pool[] = [
  [5, 5, 2, 200],
  [8, 8, 2, 44],
];
/** Each generation takes its turn of each list. */
const IN_TURN: readonly (readonly Pool[])[] = [
  [
    [5, 5, 3, 84],
    [5, 5, 4, 72],
  ],
  [
    [8, 8, 4, 8],
    [12, 12, 2, 4],
    [6, 6, 6, 12],
    [4, 3, 2, 100],
    [7, 6, 3, 18],
    [6, 6, 2, 40],
    [5, 4, 8, 16],
  ],
];

const folder = scratchFolder();
const rng = new Rng(1);
const student = await TrigonyStudent.compile(folder, rng);

function at(generation: number, { first, last }: { first: number; last: number }): number {
  return first * (last / first) ** (generation / (GENERATIONS - 1));
}

async function playGeneration(generation: number): Promise<Lesson[][]> {
  const bot = generation === 0 ? 'mcts' : `./learner${generation}.ts`;
  writeFileSync(join(folder, `weights${generation}.bin`), student.toBytes());
  writeFileSync(
    join(folder, `learner${generation}.ts`),
    `import { learner } from ${JSON.stringify(packagePath('scripts/ai/learner.ts'))};
     import weights from './weights${generation}.bin';
     export default learner(weights);`,
  );
  const player = `${bot} ${bot} --nodes ${Math.round(at(generation, NODES))}`;
  const pools = [...EVERY_GENERATION, ...IN_TURN.map((turns) => turns[generation % turns.length])];
  return (await Promise.all(pools.map((pool) => playGames(folder, player, pool, generation)))).flat();
}

async function learn(games: readonly Lesson[][], generation: number): Promise<string> {
  for (const game of games) {
    student.setTargets(game, generation === 0 ? 1 : at(generation, REACH));
    await setImmediate();
  }
  const lessons = rng.shuffle(games.flat());
  student.losses.fill(0);
  for (const [index, lesson] of lessons.entries()) {
    const { players } = lesson.board.rules;
    student.learn(lesson, 0);
    if (players > 2) student.learn(lesson, 1 + rng.int(players - 1));
    if (index % BATCH < BATCH - 1) continue;
    student.step(at(generation, RATE));
    await setImmediate();
  }
  const [value, policy] = Array.from(student.losses, (loss) => (loss / lessons.length).toFixed(3));
  return `${lessons.length} positions, value loss ${value}, policy loss ${policy}`;
}

const recent = [await playGeneration(0)];
await learn(recent[0], 0);
for (let generation = 0; generation < GENERATIONS; generation++) {
  const next = generation + 1 < GENERATIONS ? playGeneration(generation + 1) : [];
  const losses = await learn(recent.slice(-KEPT_GENERATIONS).flat(), generation);
  writeFileSync(packagePath('bots/lib/trigony-weights.bin'), student.toBytes());
  console.log(`Generation ${generation + 1} of ${GENERATIONS}: ${losses}`);
  recent.push(await next);
  if (recent.length > KEPT_GENERATIONS) recent.shift();
}
