import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { NO_LIMITS } from 'triangle-arena';
import { afterAll, expect, test } from 'vitest';
import { openKernel, questionOf } from '../../src/analysis/engines.ts';
import { solve } from '../../src/analysis/solve.ts';
import { Plan } from '../../src/analysis/sweep/plan.ts';
import { Sweep, type SweepOptions } from '../../src/analysis/sweep/sweep.ts';
import { Threads } from '../../src/analysis/threads.ts';
import { resolvePool, stateAfter } from '../../src/games/index.ts';
import { sandbox, until } from '../support/arena.ts';
import { readVectors } from '../support/vectors.ts';
import { duelEnding, loadBot, marginsByMove, symmetricEnding } from './support.ts';

const notation = (state: any) => state.history.map((move: number) => state.formatMove(move)).join(' ');

const threads = new Threads({ workers: 2 });
afterAll(() => threads.close());

async function swept(state: any, options?: SweepOptions) {
  const { moves, keys, marginsFrom } = questionOf(state);
  const margins = marginsFrom((await new Sweep(state.key(), options).run(keys, options && threads))!);
  return new Map(moves.map((move, at) => [move, margins[at]]));
}

function verdictOf(margins: Map<number, number>) {
  const lower = Math.max(...margins.values());
  return { lower, best: [...margins.keys()].filter((move) => margins.get(move) === lower) };
}

test('every move gets the margin of plain minimax, and every endgame vector its own', async () => {
  for (let seed = 0; seed < 150; seed++) {
    const state = duelEnding(seed, 4 + (seed % 11));
    expect(await swept(state)).toEqual(marginsByMove(state));
  }
  for (const { moves, margin } of readVectors('duel-endgames')) {
    expect(verdictOf(await swept(stateAfter(resolvePool('duel'), moves))).lower).toBe(margin);
  }
});

test.for([
  ['in memory', 1024],
  ['on disk', 0],
] as const)('in many blocks %s it agrees with the search, with and without symmetries', async ([, memoryMb]) => {
  const [kernel, spill] = [await openKernel(), sandbox().path('spill')];
  const options = { memoryMb, spill, blockBytes: 4096, workers: 2 };
  const states = [duelEnding(memoryMb, 22), ...[0, 1, 2, 5, 6].map((seed) => symmetricEnding(seed, 22))];
  for (const state of states) {
    expect(new Sweep(state.key(), options).needs.diskBytes > 0).toBe(memoryMb === 0);
    expect(solve(kernel, state)).toMatchObject(verdictOf(await swept(state, options)));
  }
  expect(existsSync(spill) ? readdirSync(spill) : []).toEqual([]);
});

test('it values a twelfth of the empty board, and keeps under a third of that', () => {
  const plan = new Plan(2 ** 48 - 1);
  expect(34_496 ** 3 / plan.states).toBeCloseTo(12, 0);
  expect(plan.slots / plan.order.length).toBeLessThan(1 / 3);
});

test('a stopped sweep goes on where it was, under another memory, to the same answer', async () => {
  const box = sandbox();
  const args = ['solve', '--moves', notation(duelEnding(1, 30)), '--json'];
  box.env.ARENA_WAITS = 'progress=50';
  const first = box.start([...args, '--memory', '150', '--workers', '1']);
  await until(
    () =>
      existsSync(box.path('results/sweeps')) && /\d% swept/.test(first.output.stderr.replaceAll(/\b0\.0% swept/g, '')),
  );
  first.child.kill('SIGINT');
  const { status, stderr } = await first.finished;
  expect([status, stderr]).toEqual([130, expect.stringMatching(/Sweeping .* of disk.*The sweep is saved/s)]);
  expect(readdirSync(box.path('results/sweeps'))).toEqual([expect.stringMatching(/^stopped-/)]);
  expect(await box.json(args.slice(0, -1))).toMatchObject({ margin: 0, best: ['c5-f3', 'd5-g2'] });
  expect(readdirSync(box.path('results/sweeps'))).toEqual([]);
});

test.runIf(existsSync('/dev/full'))(
  'a full disk is told from a bad folder, and leaves the threads fit for work',
  async () => {
    const [box, state] = [sandbox(), duelEnding(0, 22)];
    const { keys } = questionOf(state);
    const sweepIn = (spill: string) => new Sweep(state.key(), { memoryMb: 84, spill, blockBytes: 4096, workers: 2 });
    const sweep = sweepIn(box.path('spill'));
    await sweep.run(keys, threads, { signal: AbortSignal.abort(), isKept: true });
    const blocks = box.path(`spill/${readdirSync(box.path('spill'))[0]}/blocks`);
    rmSync(blocks);
    symlinkSync('/dev/full', blocks);
    // A second thread waits for the block that fails.
    Object.assign(sweep.needs, { threads: 2 });
    await expect(sweep.run(keys, threads)).rejects.toMatchObject({
      name: 'OperationError',
      message: expect.stringMatching(/^The disk of ".*spill" has no more room \(ENOSPC\)/),
    });
    expect(readdirSync(box.path('spill'))).toEqual([]);
    expect(await sweep.run(keys, threads)).toEqual(await new Sweep(state.key()).run(keys));

    box.write('file', '');
    await expect(sweepIn(box.path('file')).run(keys, threads)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringContaining('cannot use the folder'),
    });
  },
);

test('a sweep that cannot fit is refused with what it would need', async () => {
  const args = ['solve', '--moves', notation(duelEnding(1, 30)), '--method', 'sweep', '--memory', '81'];
  expect(await sandbox().refused(args)).toMatch(/would value 5\.7e8 positions.* of memory.*Raise --memory/s);
});

test('strongest plays perfectly once a sweep fits its nodes, and spends none after that', async () => {
  const create = await loadBot('strongest');
  for (let seed = 0; seed < 10; seed++) {
    const [state, reports] = [duelEnding(seed, 14), [] as any[]];
    const player = create({}, seed, state.turn, reports);
    for (const seat = state.turn; !state.isOver();) {
      const { best } = verdictOf(marginsByMove(state));
      const move =
        state.turn === seat ? player.choose(state.clone(), { ...NO_LIMITS, nodes: 500 }) : state.legalMoves()[0];
      expect(state.turn === seat ? best : [move]).toContain(move);
      state.play(move);
    }
    expect(reports.map(({ note, nodes }) => [note, nodes > 0])).toEqual(reports.map((_, at) => ['proved', at === 0]));
  }
});
