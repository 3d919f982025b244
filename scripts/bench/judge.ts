// How often the judge's estimates are right, in positions that it cannot prove and a far longer search can.
import { USUAL } from '../../src/analysis/analyze.ts';
import { decisionsOf } from '../../src/analysis/decisions.ts';
import { openKernel, type Kernel } from '../../src/analysis/engines.ts';
import { isSwept, sweptMoves } from '../../src/analysis/judging.ts';
import { solveAnyGame } from '../../src/analysis/solve-any-game.ts';
import { withThreads } from '../../src/analysis/threads.ts';
import { cached } from '../../src/base/maps.ts';
import { percent } from '../../src/base/numerals.ts';
import { loadBundle } from '../../src/embed/load.ts';
import { packagePath } from '../../src/files/package.ts';
import { describePool, notationOf, startOf, stateAfter, type AnyState, type Pool } from '../../src/games/index.ts';
import { Rng } from '../../src/games/rng.ts';
import { Judge } from '../../src/match/judge.ts';
import type { GameRecord } from '../../src/match/record.ts';
import { poolFrom } from '../../src/options/pool.ts';
import { builtinBundle } from '../../src/roster/prebuilt.ts';
import type { AnyBot } from '../../src/sdk/bot.ts';
import { show, type Benchmark } from './figures.ts';

/** The share of random moves in a game, by its seed. Without any, mistakes are few and hard to see. */
const SLIPS = [0, 0.15, 0.5];
const OPENING_PLIES = 4;
const LEAST_PRECISION = 0.9;

/** What the solver may spend on a position. Triangle Duel is swept from so many legal bands on. */
const TRUTH = { nodes: 5e5, bands: 30 };

/** The judge's constants were chosen on games with other seeds: all below 30,000. */
const FIRST_SEED = 30_000;
/** A unit of so many nodes withholds proofs, in games so small that the usual one proves nearly every move. */
const STARVED = 100;
const BOXES = { game: packagePath('examples/dots-and-boxes.ts'), size: '3x2', games: 200 };
const CASES: (Parameters<typeof poolFrom>[0] & { games: number; nodes?: number })[] = [
  BOXES,
  { ...BOXES, nodes: STARVED },
  { game: packagePath('examples/duel-variants.ts'), rule: { side: 3, extraTurn: 1 }, games: 400, nodes: STARVED },
  { game: 'trigony', size: '3x3', games: 100 },
  { game: 'duel', games: 100 },
];

function playedGame(bot: AnyBot, pool: Pool, seed: number): AnyState {
  const [state, rng] = [startOf(pool), new Rng(seed)];
  while (!state.isOver()) {
    const slips = state.ply < OPENING_PLIES || rng.float() < SLIPS[seed % SLIPS.length];
    state.play(slips ? state.randomMove(rng) : new Judge(bot, pool, { nodes: 10 }).advise(state).move);
  }
  return state;
}

/** What the moves of a game truly lost, from the last back to where the solver gives up. */
async function trueLosses(kernel: Kernel, pool: Pool, end: AnyState): Promise<{ ply: number; loss: number }[]> {
  if (isSwept(pool)) {
    const record = { ...pool, moves: notationOf(end), openingPlies: 0, forfeits: [] } as unknown as GameRecord;
    return withThreads({ workers: 1 }, (threads) => sweptMoves(threads, record, decisionsOf(record), TRUTH.bands));
  }
  const [state, losses] = [end.clone(), []] as [AnyState, { ply: number; loss: number }[]];
  let later = { seat: state.turn, margin: solveAnyGame(kernel, state, {}).lower };
  while (state.ply > OPENING_PLIES) {
    state.undo();
    const { lower: margin, upper } = solveAnyGame(kernel, state, { nodes: TRUTH.nodes, marginOnly: true });
    if (margin !== upper) break;
    losses.push({ ply: state.ply, loss: margin - (later.seat === state.turn ? later.margin : -later.margin) });
    later = { seat: state.turn, margin };
  }
  return losses;
}

export const judge: Benchmark = async () => {
  const kernel = await openKernel();
  const bot = await loadBundle((await builtinBundle('strongest')).code);
  const truths = new Map<string, ReturnType<typeof trueLosses>>();
  for (const { games, nodes, ...options } of CASES) {
    const pool = poolFrom(options);
    const moves: { loss: number; isMarked: boolean; isEstimate: boolean }[] = [];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + games; seed++) {
      const judging = new Judge(bot, pool, { ms: USUAL.run.ms, nodes });
      const end = playedGame(bot, pool, seed);
      for (const { ply, loss } of await cached(truths, `${pool.game} ${seed}`, () => trueLosses(kernel, pool, end))) {
        const state = stateAfter(pool, notationOf(end).slice(0, ply));
        const [advice, move] = [judging.advise(state), end.moveAt(ply)];
        if (advice.proved) continue;
        const isMarked = judging.judge(state, move).loss > 0;
        // A mark cannot be false where the positions after both moves are proved, so the target leaves those out.
        const isEstimate = isMarked && judging.values(state, [advice.move, move]).some(({ proved }) => !proved);
        moves.push({ loss, isMarked, isEstimate });
      }
    }
    const [marked, real] = [moves.filter(({ isMarked }) => isMarked), moves.filter(({ loss }) => loss > 0)];
    const found = real.filter(({ isMarked }) => isMarked);
    const [estimated, right] = [marked, found].map((some) => some.filter(({ isEstimate }) => isEstimate).length);
    const points = (some: typeof moves): number => some.reduce((sum, { loss }) => sum + loss, 0);
    const figure = [
      `${found.length} of ${marked.length} marked moves are mistakes (${percent(found.length / marked.length)})`,
      `as are ${right} of the ${estimated} that rest on an estimate (${percent(right / estimated)})`,
      `it finds ${percent(found.length / real.length)} of the ${real.length} mistakes in ${moves.length} moves`,
      `which hold ${percent(points(found) / points(real))} of the points lost`,
    ];
    show(`${describePool(pool)}, ${nodes ?? 'usual'} nodes`, figure.join(', '), {
      text: percent(LEAST_PRECISION),
      isMet: right / estimated >= LEAST_PRECISION,
    });
  }
};
