import { expect, test } from 'vitest';
import { sandbox, type Sandbox } from '../support/arena.ts';

const UNLIMITED = { timeMs: null, clockMs: null, incrementMs: null, nodes: null };
const echo = (box: Sandbox) => box.bot('echo', 'report({ note: JSON.stringify(limits) });');
/** The more nodes, the more often it is greedy. */
const thrifty = (box: Sandbox) =>
  box.bot(
    'thrifty',
    'if (rng.float() < limits.nodes / 100) return rng.shuffle(state.legalMoves()).reduce((a, b) => (state.gain(b) > state.gain(a) ? b : a));',
    { fields: 'params: { idle: { default: 0, min: 0, max: 1 } },' },
  );

test("a bot's own limits replace the run's of their kind, in play, on a rerun and after an import", async () => {
  const box = sandbox();
  const specs = `${echo(box)}:limit.nodes=10/20 ./echo.ts:Limit.moveTime=9000 ./echo.ts:limit.clock=60+0.5,name=slow ./echo.ts`;
  const [{ ratings }] = (await box.json(`run ${specs} --nodes 5 --games 20 --notes --opening-plies 0`)).pools;
  const expected = {
    'echo:limit.nodes=10': { ...UNLIMITED, nodes: 10 },
    'echo:limit.nodes=20': { ...UNLIMITED, nodes: 20 },
    'echo:limit.move-time=9000': { ...UNLIMITED, timeMs: 9000, nodes: 5 },
    slow: { ...UNLIMITED, clockMs: 60_000, incrementMs: 500, nodes: 5 },
    echo: { ...UNLIMITED, nodes: 5 },
  };
  expect(Object.fromEntries(ratings.map(({ bot, limits }) => [bot, limits]))).toEqual(expected);
  const records = await box.records();
  for (const { seats, notes } of records) {
    expect(seats.map((_, seat) => JSON.parse(notes![seat].note!))).toEqual(seats.map((label) => expected[label]));
  }
  await box.ok('export --out games.jsonl');
  await box.ok('import games.jsonl --db copy.db');
  expect((await box.records('--db copy.db')).map(({ bots }) => bots)).toEqual(records.map(({ bots }) => bots));
  expect(JSON.parse((await box.json('think ./echo.ts:limit.nodes=7')).note).nodes).toBe(7);
});

test('a time limit of its own binds that bot alone', async () => {
  const box = sandbox();
  const slow = box.bot(
    'slow',
    'if (state.ply < 2) for (const end = performance.now() + 30; performance.now() < end; );',
  );
  await box.ok(`run ${slow}:limit.move-time=5 ${slow} --time-margin 0 --opening-plies 0 --games 2`);
  const forfeits = (await box.records()).map(({ seats, forfeits: [{ seat, reason }] }) => [seats[seat], reason]);
  expect(forfeits).toEqual(Array(2).fill(['slow:limit.move-time=5', 'timeout']));
});

test("a budget is rated in one pool, as the same bot as under the run's limit, and replays", async () => {
  const box = sandbox();
  await box.ok(`run ${thrifty(box)} random --nodes 40 --games 100 --seed 1`);
  await box.ok('run ./thrifty.ts:limit.nodes=10/40/80 --games 600 --seed 1');
  const { pools } = await box.json('ratings');
  expect(pools[0].ratings.map(({ bot, games }) => [bot, games])).toEqual([
    ['thrifty:limit.nodes=80', 400],
    ['thrifty:limit.nodes=40', 500],
    ['thrifty:limit.nodes=10', 400],
    ['random [40 nodes]', 100],
  ]);
  expect(await box.ok('replay 700 --rerun')).toContain('exactly as recorded');
});

test('a test, a suite, a tuning and a calibration keep the limits apart', async () => {
  const box = sandbox();
  const [less, more] = [10, 80].map((nodes) => `${thrifty(box)}:limit.nodes=${nodes}`);
  box.write('regress.yaml', `{ kind: strength, bot: '${less}', baseline: '${more}' }`);
  const [tested, , tuning, ladder] = await Promise.all([
    box.run(`sprt ${more} ${less} --seed 1 --db sprt.db`),
    box.ok('regress', 1),
    box.json(`tune ${more},idle=0.5 --games 20 --seed 1 --db tune.db`),
    box.json(
      'calibrate --skip-probe ./thrifty.ts --param limit.nodes --from 10 --to 60 --levels 3 --games 200 --passes 0 --seed 1 --db ladder.db',
    ),
  ]);
  expect([tested.status, tested.stderr.includes('the same code')]).toEqual([0, false]);
  expect(tuning.spec).toMatch(/^\.\/thrifty\.ts:idle=[\d.]+,limit\.nodes=80$/);
  const played = (await box.records('--db tune.db')).flatMap(({ bots }) => bots.map(({ limits }) => limits?.nodes));
  expect(new Set(played)).toEqual(new Set([80]));
  expect(ladder.levels.map(({ spec }) => spec).join(' ')).toMatch(/^\S+nodes=10 \S+nodes=[23]\d \S+nodes=60$/);
});
