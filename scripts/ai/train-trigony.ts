// Trains Trigony's policies for two seats from nothing, and writes bots/lib/trigony-weights.bin.
// The playouts learn by practice. The tree then learns, from the arena's training data, where its own search went.
import { createReadStream, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { newState, Rng, type TrigonyRules } from 'triangle-arena';
import { LearnedSearch } from '../../bots/lib/learned-search.ts';
import { packagePath } from '../../src/files/package.ts';
import { arena, scratchFolder } from '../lib/arena.ts';
import { Practice } from './practice.ts';
import { Softmax, type Choice } from './softmax.ts';

const PRACTICE_STEPS = 700;
/** The playouts of a move, in each generation of searched games. */
const GENERATIONS = [300, 500, 800];
/** Stated, so that new defaults change no weights. */
const PLAYER =
  'strongest:learnedSide=16,exploration=0.05,softness=1.5,temperature=0.8,rave=300,caution=0.02,spread=0.1,expandAt=8,breadth=32';
const EPOCHS = 2;
/** The kernel's weights are in 16ths. */
const UNIT = 16;

/** `quick` games are those of a step of practice, and `searched` ones those of a generation. */
const POOLS = [
  { side: 5, players: 2, quick: 800, searched: 130 },
  { side: 8, players: 2, quick: 100, searched: 14 },
];

type Pool = (typeof POOLS)[number];

interface Position {
  readonly features: number[];
  readonly legal: number[];
  readonly move: number;
  readonly policy: number[] | null;
}

const folder = scratchFolder();
const rng = new Rng(1);
const search = await LearnedSearch.load(readFileSync(packagePath('bots/lib/learned.wasm')), new Uint8Array());
const { calls } = search;
const featureCount = calls.FEATURE_COUNT.value as number;

const rulesOf = ({ side, players }: Pool): Partial<TrigonyRules> => ({ width: side, height: side, players });

/** None where the search had nothing to choose. A position's features are seen from the mover, who is seat 0 here. */
function choicesIn({ features, legal, move, policy }: Position, rules: Partial<TrigonyRules>): Choice[] {
  const board = newState('trigony', rules);
  const seats = [...Array(board.rules.players).keys()];
  const owners = board
    .owners()
    .map((_, area) => seats.findIndex((seat) => features[2 * seat * board.areaCount + area]));
  search.setPosition(board, owners, 0);
  const count = calls.listRootMoves();
  if (count < 2) return [];
  const moves = new Int32Array(calls.memory.buffer, calls.MOVES.value as number, count);
  const shares = Float32Array.from(moves, (each) => policy?.[legal.indexOf(each)] ?? Number(each === move));
  const listed = new Int32Array(calls.memory.buffer, calls.MOVE_FEATURES.value as number, count * featureCount);
  return shares.some((share) => share > 0) ? [{ features: new Uint16Array(listed), shares }] : [];
}

async function selfPlay(generation: number, pool: Pool): Promise<Choice[]> {
  const { side, players, searched } = pool;
  const db = `--db ${generation}-${side}-${players}.db`;
  const games = `--game trigony --size ${side}x${side} --players ${players} --games ${searched} --seed ${generation}`;
  await arena(folder, `run ${PLAYER} ${PLAYER} ${games} --nodes ${GENERATIONS[generation]} --notes ${db}`);
  await arena(folder, `export --positions --out positions.jsonl ${db}`);
  const choices: Choice[] = [];
  for await (const line of createInterface(createReadStream(join(folder, 'positions.jsonl')))) {
    choices.push(...choicesIn(JSON.parse(line) as Position, rulesOf(pool)));
  }
  return choices;
}

const practice = new Practice(search, rng);
// The mean over the later steps is less noisy than the last.
const playouts = new Float32Array(practice.weights.length);
for (let step = 0; step < PRACTICE_STEPS; step++) {
  practice.step(POOLS.map((pool) => [rulesOf(pool), pool.quick]));
  const share = 1 / Math.max(1, step - PRACTICE_STEPS / 2);
  playouts.forEach((mean, feature) => (playouts[feature] += share * (practice.weights[feature] - mean)));
}
const policy = new Softmax(calls.POLICY_FEATURES.value as number, playouts);

function save(): void {
  const weights = [...playouts, ...policy.weights].map((weight) =>
    Math.max(-127, Math.min(127, Math.round(UNIT * weight))),
  );
  writeFileSync(packagePath('bots/lib/trigony-weights.bin'), Int8Array.from(weights));
}

save();
let earlier: Choice[] = [];
for (const generation of GENERATIONS.keys()) {
  let fresh: Choice[] = [];
  for (const pool of POOLS) fresh = fresh.concat(await selfPlay(generation, pool));
  const choices = earlier.concat(fresh);
  const entropies = Array.from({ length: EPOCHS }, () =>
    rng.shuffle(choices).reduce((sum, choice) => sum + policy.learn(choice) / choices.length, 0),
  );
  console.log(
    `Generation ${generation + 1}: ${fresh.length} positions, cross entropy ${entropies[EPOCHS - 1].toFixed(3)}`,
  );
  earlier = fresh;
  save();
}
