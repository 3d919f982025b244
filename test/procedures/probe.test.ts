import { expect, test } from 'vitest';
import { resume, runProbe } from '../../src/library/index.ts';
import { playingInProcess } from '../../scripts/in-process.ts';
import { chanceOfExcess } from '../../src/stats/excess.ts';
import { sandbox, type Sandbox } from '../support/arena.ts';

const QUICK = '--games 40 --seed 1';
/** No symmetry of this board lets a player copy. */
const SMALL = `--game trigony --size 3x1 ${QUICK}`;
const grab = (order = 'rng.shuffle', better = '>') =>
  `const moves = state.legalMoves().filter((move, _, all) => move !== state.passMove || all.length === 1);
   return ${order}(moves).reduce((best, move) => (state.gain(move) ${better} state.gain(best) ? move : best));`;

const found = ({ exploits }: { exploits: { bot: string; trick: string; cause?: string }[] }) =>
  exploits.map(({ bot, trick, cause }) => [bot, trick, cause].filter(Boolean).join(': '));

/** Two equal heaps, from one of which a move takes up to three. The last to move wins, so the second seat copies. */
function heaps(box: Sandbox) {
  return box.write(
    'heaps.ts',
    `import { defineGame } from 'triangle-arena';
     export default defineGame({
       name: 'heaps',
       symmetries: [[3, 4, 5, 0, 1, 2]],
       moves: () => ['a1', 'a2', 'a3', 'b1', 'b2', 'b3'],
       start: () => ({ left: [7, 7], turn: 0 }),
       turn: ({ turn }) => turn,
       legal: ({ left }) => [0, 1, 2, 3, 4, 5].filter((move) => left[+(move > 2)] > move % 3),
       play: ({ left, turn }, move) => ({ left: left.with(+(move > 2), left[+(move > 2)] - 1 - (move % 3)), turn: 1 - turn }),
       scores: ({ left, turn }) => (left[0] + left[1] > 0 ? [0, 0] : [turn, 1 - turn]),
     });`,
  );
}

test('copying draws with every bot in Trigony, which is laid to the rules, and no rating counts the games', async () => {
  const box = sandbox();
  const result = await box.json(`probe greedy --game trigony --size 3x3 ${QUICK}`, 1);
  expect(found(result)).toEqual(['greedy: copy a1n as a1w: rules', 'greedy: copy a1n as c3e: rules']);
  const [{ replay, ...figures }] = result.exploits;
  expect(figures).toMatchObject({ seats: [0, 1], score: 0.5, games: 80 });
  expect(await box.json(`replay ${replay.id}`)).toMatchObject({ moves: replay.moves, ranks: [1, 1], openingPlies: 0 });
  expect(await box.json('ratings')).toEqual({ pools: [] });
  expect(await box.json('resume 1', 1)).toEqual(result);

  await box.ok('run random greedy --games 2 --db other.db');
  await box.ok('merge results/arena.db --db other.db');
  await box.ok('report --db other.db --out site');
  expect(box.read('site/run-2.html')).toContain('The rules are the cause');
  expect(box.read('site/run-2.html')).toContain(`game-${replay.id + 2}.html`);
});

test("in a game of one's own, a copy that wins from one seat is found there", async () => {
  const box = sandbox();
  box.usesHosts = true;
  const { exploits } = await box.json(`probe random --game ${heaps(box)} ${QUICK}`, 1);
  expect(exploits).toMatchObject([{ trick: 'copy a1 as b1', seats: [1], score: 1, cause: 'rules' }]);
});

test('a plainly weak bot is not exploited, even if it repeats itself', async () => {
  const box = sandbox();
  const last = box.bot('last', 'return state.legalMoves().at(-1);');
  expect(await box.json(`probe random greedy ${last} ${QUICK}`)).toMatchObject({ verdict: 'pass', exploits: [] });
});

test('copying is no exploit of a level that loses more to plain grabbing', async () => {
  expect(await sandbox().json('probe level2 --seed 2')).toMatchObject({ exploits: [] });
});

test('a bot without chance falls to a repeated line, and no other trick gets the credit', async () => {
  const box = sandbox();
  const steady = box.bot('steady', grab(''));
  const { exploits } = await box.json(`probe ${steady} ${QUICK}`, 1);
  expect(exploits).toMatchObject([{ trick: expect.stringMatching(/^repeat a line/), score: 1 }]);
  expect(exploits[0].cause).toBeUndefined();
});

test.for([2, 3])('a bot that is misled by passes falls to them, with %i seats', async (seats) => {
  const box = sandbox();
  const passes = 'state.history.filter((move) => move === state.passMove).length';
  const polite = box.bot('polite', `if (${passes} > 0 && state.ply < 9) return state.passMove; ${grab()}`);
  const result = await box.json(`probe ${polite} ${SMALL} --players ${seats}`, 1);
  expect(found(result).join()).toMatch(/^polite: .*always pass/);
  expect(found(result).join()).not.toContain('rules');
});

test('a bot that gives up against the first move falls to it, in a suite too', async () => {
  const box = sandbox();
  const isDull = `(() => { const past = state.clone(); let firsts = 0;
    while (past.ply > 0) { const move = past.moveAt(past.ply - 1); past.undo(); firsts += +(past.turn !== state.turn && move === past.legalMoves()[0]); }
    return firsts > 0 && firsts >= state.ply / 2 - 0.5; })()`;
  const sulky = box.bot('sulky', `if (${isDull}) { ${grab('rng.shuffle', '<')} } ${grab()}`);
  box.write(
    'regress.yaml',
    `checks:\n  - { kind: probe, bot: ${sulky}, games: 40 }\n  - { kind: probe, bot: greedy, games: 40 }`,
  );
  const { checks } = await box.json('regress', 1);
  expect(checks).toMatchObject([{ verdict: 'fail' }, { verdict: 'pass' }]);
  expect(checks[0].failures[0].message).toMatch(/^"always the first move" scores .* against sulky in \d+ games\.$/);
});

test('calibrate ends with a probe that leaves its exit status, and a ladder is probed under each of its rules', async () => {
  const box = sandbox();
  const flags = '--game trigony --size 3x3 --names easy,hard --games 20 --seed 1 --out ladder.json';
  const { probe, verdict } = await box.json(`calibrate --check random mcts:playouts=20 ${flags}`);
  expect([verdict, found(probe)]).toEqual(['pass', expect.arrayContaining(['hard: copy a1n as a1w: rules'])]);
  expect(box.read('ladder.json')).not.toContain('exploits');

  const ladder = JSON.parse(box.read('ladder.json'));
  const pools = [{ ...ladder, rules: { ...ladder.rules, height: 1 } }, ladder];
  box.write('both.json', JSON.stringify({ pools }));
  const result = await box.json(`probe both.json:level=easy ${QUICK}`, 1);
  expect(result.pools).toHaveLength(2);
  expect(new Set(result.exploits.map(({ replay }: any) => replay.rules.height))).toEqual(new Set([3]));
});

test('a bot that crashes at a pass is reported, and one that always crashes stops the probe', async () => {
  const box = sandbox();
  const touchy = box.bot(
    'touchy',
    `if (state.ply < 3 && state.history.includes(state.passMove)) throw new Error('Rude.'); ${grab()}`,
  );
  expect(found(await box.json(`probe ${touchy} ${SMALL}`, 1))).toContain('touchy: always pass');
  const broken = await box.json(`probe ${box.bot('broken', 'throw new Error("No.");')} ${SMALL}`, 1);
  expect(broken).toMatchObject({ stoppedBy: { bot: 'broken' } });
});

test('the library stops a probe, and resumes it to the result that it would have had', async () => {
  const box = sandbox();
  const options = { bots: ['greedy'], game: 'trigony', size: '2x1', games: 40, seed: 1, workers: 1 };
  const [db, stop] = [box.path('stopped.db'), new AbortController()];
  const onStart = ({ id }: { id: number }) => (id === 5 ? stop.abort() : undefined);
  const { whole, stopped, resumed } = await playingInProcess(async () => ({
    whole: await runProbe({ ...options, db: box.path('whole.db') }),
    stopped: await runProbe({ ...options, db, signal: stop.signal, onStart }),
    resumed: await resume({ db, workers: 1 }),
  }));
  expect([whole, stopped]).toMatchObject([{ verdict: 'fail' }, { ending: 'interrupted' }]);
  expect(resumed).toEqual({ kind: 'probe', result: { ...whole, seconds: expect.any(Number) } });
});

test('too few games are refused, since they could find nothing', async () => {
  expect(await sandbox().refused('probe random --games 10')).toContain('40');
});

test('the chance of an excess is that of the games themselves, once the chain is certain', () => {
  const sure = { score: 0.1, games: 1e9 };
  const even = { score: 0.5, games: 1e9 };
  // Odds of 1 to 9 are expected, and 1 to 3 tolerated.
  expect(chanceOfExcess({ score: 1, games: 5 }, [sure, even])).toBeCloseTo(0.25 ** 5, 6);
  expect(chanceOfExcess({ score: 0.2, games: 500 }, [sure, even])).toBe(1);
  expect(chanceOfExcess({ score: 1, games: 500 }, [{ score: 1, games: 500 }, sure])).toBe(1);
});
