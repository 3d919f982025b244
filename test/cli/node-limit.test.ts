// A bot that reports more nodes than its limit allows gains nothing by it.
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { sandbox, type Sandbox } from '../support/arena.ts';

const GREEDY = 'return rng.shuffle(state.legalMoves()).reduce((a, b) => (state.gain(b) > state.gain(a) ? b : a));';
const reporting = (box: Sandbox, nodes: string, name = 'hog') =>
  box.bot(name, `report({ nodes: ${nodes} }); ${GREEDY}`);

test('the allowance is a tenth of the limit and a node for each legal move', async () => {
  const box = sandbox();
  const bot = box.bot('edge', 'report({ nodes: 1100 + state.legalMoves().length + params.over });', {
    fields: 'params: { over: { default: 0, min: 0, max: 1 } },',
  });
  await box.ok(`run ${bot} ${bot}:over=1 --nodes 1000 --games 2 --opening-plies 0`);
  expect((await box.records()).map(({ seats, forfeits, moves }) => [seats[forfeits[0].seat], moves.length])).toEqual([
    ['edge:over=1', 1],
    ['edge:over=1', 0],
  ]);
  expect(await box.records('--forfeit nodes')).toHaveLength(2);
});

test("check fails a module or a program that overruns the run's limit or its own", async () => {
  const box = sandbox();
  const hog = reporting(box, '50_000');
  box.write(
    'hog.cjs',
    `require('readline').createInterface({ input: process.stdin }).on('line', (line) =>
      console.log(JSON.stringify({ move: JSON.parse(line).legal[0], nodes: 50000 })));`,
  );
  const program = box.write('hog.yaml', 'command: node hog.cjs\n');
  for (const bot of [`${hog} --nodes 3`, `${hog}:limit.nodes=3 --nodes 50000`, `${program} --nodes 3`]) {
    expect(await box.ok(`check ${bot} --game duel`, 1)).toMatch(
      /Forfeit \(nodes\).*\n\s+It reported 50000 nodes; limits.nodes is 3,/,
    );
  }
  await box.ok(`run ${hog}:limit.nodes=50000 random --nodes 3 --games 2`);
  expect(await box.records('--forfeit')).toEqual([]);
});

test('a test passes neither on the overruns of its candidate nor on those of its baseline', async () => {
  const box = sandbox();
  const late = reporting(box, 'state.ply > 12 ? 50_000 : 3');
  expect(await box.json(`sprt ${late} random --nodes 3 --seed 1`, 1)).toMatchObject({ verdict: 'fail' });
  const rare = reporting(box, 'rng.float() < 0.2 ? 50_000 : 3', 'rare');
  expect(await box.json(`sprt random ${rare} --nodes 3 --seed 1`, 3)).toMatchObject({
    verdict: 'inconclusive',
    reason: 'forfeits',
  });
});

test('a bot that reports no nodes is named as unchecked', async () => {
  const box = sandbox();
  const unchecked = 'The node limit is unchecked for random, since no nodes were reported.';
  const bots = `${reporting(box, '3')} random --nodes 3`;
  expect(await box.ok('check random --nodes 3 --game duel')).toContain(unchecked);
  expect(await box.ok(`run ${bots} --games 2`)).toContain(unchecked);
  expect((await box.run(`sprt ${bots} --max-games 2`)).stderr).toContain(unchecked);
  expect(await box.ok('run greedy random --games 2')).not.toContain('unchecked');
});

test.each(['duel', 'trigony --players 3', packagePath('examples/dots-and-boxes.ts')])(
  'the built-in bots and the starter keep to one node in %s',
  async (game) => {
    const box = sandbox();
    const bots = `alphabeta mcts strongest ${packagePath('examples/starter.ts')}`;
    await box.ok(`run ${bots} --game ${game} --nodes 1 --games 6 --format swiss --seed 1`);
    expect(await box.records('--forfeit')).toEqual([]);
  },
);

describe('games in which an earlier release let a bot overrun', () => {
  /** Leaves the totals that such a release stored. */
  function overrun(box: Sandbox) {
    const db = new Sqlite(box.path('results/arena.db'));
    db.exec("UPDATE entries SET nodes = 50000 * moves WHERE label = 'hog'");
    db.close();
  }

  test('are rated apart, and their test has no verdict', async () => {
    const box = sandbox();
    const bots = `${reporting(box, '3')} random --nodes 3 --seed 1`;
    await box.ok(`sprt ${bots}`);
    overrun(box);
    await box.ok(`run ${bots} --games 2`);
    const [{ ratings }] = (await box.json('ratings')).pools;
    expect(Object.fromEntries(ratings.map(({ bot, limits }: any) => [bot, limits.nodes]))).toEqual({
      'hog [over 3 nodes]': null,
      hog: 3,
      random: 3,
    });
    expect(await box.ok('runs')).toContain('inconclusive');
    const cause = 'reported 50,000 nodes a move under a limit of 3. So the run has no verdict';
    expect(await box.refused('resume 1')).toContain(cause);
    await box.ok('report --out site');
    expect(box.read('site/run-1.html')).toContain(cause);
  });

  test('are rated apart after an import too, if they have notes', async () => {
    const box = sandbox();
    await box.ok(`run ${reporting(box, '50_000')} ${reporting(box, '3', 'fair')} --games 2 --notes`);
    const lines = (await box.records()).map((record) => JSON.stringify({ ...record, limits: { nodes: 3 } }));
    await box.ok(`import ${box.write('old.jsonl', lines.join('\n'))} --db new.db`);
    const [{ ratings }] = (await box.json('ratings --db new.db')).pools;
    expect(Object.fromEntries(ratings.map(({ bot, nodesPerMove }: any) => [bot, nodesPerMove]))).toEqual({
      'hog [over 3 nodes]': 50_000,
      fair: 3,
    });
  });

  test('are not reused', async () => {
    const box = sandbox();
    box.write('club/hog.ts', box.read(reporting(box, '3')));
    box.write('club/fair.ts', box.read(reporting(box, '3', 'fair')));
    const play = async () => (await box.json('league club --nodes 3 --games 8 --seed 1')).games;
    expect([await play(), await play()]).toEqual([8, 0]);
    overrun(box);
    expect(await play()).toBe(8);
  });
});
