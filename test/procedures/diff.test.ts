import { expect, test } from 'vitest';
import { stateAfter } from '../../src/games/index.ts';
import { nap, sandbox, type Sandbox } from '../support/arena.ts';
import { shellProgram } from '../support/bots.ts';

const GREEDY = 'rng.shuffle(state.legalMoves()).reduce((a, b) => (state.gain(b) > state.gain(a) ? b : a))';
const WORST = 'state.legalMoves().reduce((a, b) => (state.gain(b) < state.gain(a) ? b : a))';

/** A greedy bot that plays its worst move where `slips` holds. Its games are slow enough to end a sitting soon. */
function slipping(box: Sandbox, name: string, slips = 'false', { create = '', top = '' } = {}) {
  return box.bot(name, `const move = ${GREEDY}; return (${slips}) ? ${WORST} : move;`, { create, top });
}

function diff(box: Sandbox, a: string, b: string, flags = '') {
  return box.json(['diff', a, b, ...`--seed 1 --games 40 ${flags}`.trim().split(' ')]);
}

test('a fault of one phase shows there alone, is judged, and becomes a suite that only the sound bot passes', async () => {
  const box = sandbox();
  const [faulty, sound] = [slipping(box, 'faulty', 'state.ply >= 24 && state.ply < 30'), slipping(box, 'sound')];
  const result = await diff(box, faulty, sound, '--phases 24,30 --judge 6 --out faults.yaml');
  const [before, within, after] = result.phases;
  expect(before).toMatchObject({ from: 4, to: 24, gain: 0, changed: 0 });
  expect(after).toMatchObject({ from: 30, gain: 0, changed: 0 });
  expect(before.low).toBeLessThan(0);
  expect(within.high).toBeLessThan(0);
  expect(result).toMatchObject({ changed: within.changed, whole: { gain: within.gain, games: 40 } });
  expect(result.repeats).toMatchObject([{ changed: 0 }, { changed: 0 }]);
  const [first] = result.positions;
  expect(first.proved).toBe(true);
  expect(first.gain).toBeLessThan(0);
  const state = stateAfter(result, first.moves);
  expect(state.gain(state.parseMove(first.a))).toBeLessThan(state.gain(state.parseMove(first.b)));

  await box.ok(['regress', 'faults.yaml', '--bot', sound]);
  await box.ok(['regress', 'faults.yaml', '--bot', faulty], 1);

  const again = await box.ok('resume 1');
  expect(again.replaceAll('\n', ' ')).toMatch(
    /In plies 24 to 29, faulty loses [\d.]+ points a game against sound .* No other phase/,
  );
  expect((await box.json('resume 1')).cost).toEqual(result.cost);
});

test('only real games are stored, and none of them is rated', async () => {
  const box = sandbox();
  await box.ok('run greedy random --games 10 --seed 1');
  const ratings = await box.json('ratings');
  const { whole } = await diff(box, 'greedy', 'random', '--judge 0');
  expect(await box.json('ratings')).toEqual(ratings);
  const games = await box.records('--run 2');
  const margins = games.map(({ seats, scores }) => scores[seats.indexOf('greedy')] - scores[seats.indexOf('random')]);
  expect(games).toHaveLength(40);
  expect(whole.gain).toBeCloseTo(margins.reduce((sum, margin) => sum + margin) / 40, 1);
});

test('equal bots with a memory and numbers of their own differ nowhere, with four seats too', async () => {
  const box = sandbox();
  const create = 'let own = rng.int(1000);';
  const [a, b] = ['a', 'b'].map((name) => slipping(box, name, '(own = (own * 7 + 1) % 1009) % 5 === 0', { create }));
  const text = await box.ok(`diff ${a} ${b} --game trigony --size 3x3 --players 4 --games 20 --seed 1`);
  expect(text).toMatch(/chose the same move in all \d+ positions\.\n\nNo phase shows a sure gain or loss/);
});

test('a bot that counts on its moves being played is started afresh when one is not, and so is the other', async () => {
  const box = sandbox();
  const create = 'let last, turns = 0;';
  const choose = (slip: string) =>
    `if (last && state.moveAt(last.ply) !== last.move) throw new Error('Not my move');
     const moves = state.legalMoves();
     last = { ply: state.ply, move: moves[(turns++ + (${slip} ? 1 : 0)) % moves.length] };
     return last.move;`;
  const [a, b] = [box.bot('a', choose('state.ply === 8'), { create }), box.bot('b', choose('false'), { create })];
  const result = await diff(box, a, b, '--judge 0 --phases 9');
  expect(result.unstoredForfeits).toEqual([]);
  expect(result.phases.map(({ changed }: any) => changed)).toEqual([20, 0]);
});

test('a bot that does not repeat its moves is named', async () => {
  const box = sandbox();
  const restless = slipping(box, 'restless', '++calls % 7 === 0', { top: 'let calls = 0;' });
  const text = await box.ok(`diff greedy ${restless} --games 20 --judge 0 --seed 1`);
  expect(text.replaceAll('\n', ' ')).toContain('restless disagrees with itself');
  expect(text.replaceAll('\n', ' ')).not.toContain('greedy disagrees');
});

test('forfeits are reported and left out, also those of a bot that is only asked', async () => {
  const box = sandbox();
  const picky = box.bot('picky', 'if (state.ply === 20 && state.moveAt(19) % 4 === 0) return -1;');
  const result = await diff(box, 'greedy', picky, '--judge 0 --players 3');
  expect(result.forfeitsByBot).toMatchObject([{ bot: 'picky', first: { ply: 20, reason: 'illegal' } }]);
  expect(result.unstoredForfeits).toMatchObject([{ bot: 'picky', first: { game: null, ply: 20 } }]);
  expect(result.whole.games).toBeLessThanOrEqual(result.games - result.forfeits);
  expect(result.whole.low).toBeGreaterThan(0);
});

test.each([
  ['throws', 'throw new Error("no");', 'error'],
  ['exits', 'process.exit(1);', 'crash'],
  ['hangs', nap(), 'timeout'],
])('a bot that always %s still gets its answer', async (_, fault, reason) => {
  const box = sandbox();
  const flags = `--games 2 --judge 0${reason === 'timeout' ? ' --move-time 200' : ''}`;
  const result = await box.json(`diff ${box.bot('bad', `if (state.ply > 9) { ${fault} }`)} random --seed 1 ${flags}`);
  expect(result).toMatchObject({ changed: 0, phases: [], whole: null, cost: null });
  expect(result.forfeitsByBot[0].forfeitsByReason).toEqual({ [reason]: 2 });
});

test('a program is asked as a module is, and the page shows both moves and keeps a name as text', async () => {
  const box = sandbox();
  const first = box.bot('first', 'return state.legalMoves().at(state.ply === 6 ? -1 : 0);');
  const result = await box.json([
    'diff',
    `${first}:name=<i>`,
    shellProgram(box),
    ...'--game trigony --size 3x3 --games 10 --judge 1 --seed 1 --out diff.html'.split(' '),
  ]);
  expect(result).toMatchObject({ changed: 5, positions: [{ moves: { length: 6 } }] });
  await box.ok('report --out site');
  for (const page of [box.read('diff.html'), box.read('site/run-1.html')]) {
    expect(page).toContain(`plays <b>${result.positions[0].a}</b>`);
    expect(page).toContain(`The board with ${result.positions[0].b} marked`);
    expect(page).toContain('Gain by phase');
    expect(page).not.toContain('<i>');
  }
});

test.each([
  ['greedy', 'Name two bots'],
  ['greedy random --phases 30,15', '--phases must rise'],
  ['greedy random --phases 3', 'after the 4 random plies'],
  ['greedy random --out moves.txt', 'must end in .html for a page or in .yaml'],
])('diff %s is refused', async (words, message) => {
  expect(await sandbox().refused(`diff ${words}`)).toContain(message);
});

test('a failed strength check shows the first position in which the bot left its baseline', async () => {
  const box = sandbox();
  const [bot, baseline] = [slipping(box, 'faulty', 'state.ply >= 20'), slipping(box, 'sound')];
  box.write('regress.yaml', `{ kind: strength, bot: ${bot}, baseline: ${baseline}, players: [2, 3], margin: 100 }`);
  for (const { failures } of (await box.json('regress', 1)).checks) {
    expect(failures).toHaveLength(3);
    for (const { record, fork } of failures) {
      const state = stateAfter(record, record.moves.slice(0, fork.ply));
      const gains = state.legalMoves().map((move) => state.gain(move));
      expect(fork.ply).toBeGreaterThanOrEqual(20);
      expect(record.seats[state.turn]).toBe('faulty');
      expect(state.gain(state.parseMove(fork.expected))).toBe(Math.max(...gains));
      expect(state.gain(state.parseMove(record.moves[fork.ply]))).toBe(Math.min(...gains));
    }
  }
});

test('a cost check fails a larger bot and one that forfeits, and passes an unchanged one', async () => {
  const box = sandbox();
  box.usesHosts = true;
  box.env.ARENA_WAITS = 'sitting=20';
  const large = box.bot('large', 'if (ballast[state.ply] !== 1) return -1;', {
    top: 'const ballast = new Uint8Array(40e6).fill(1);',
  });
  box.write(
    'regress.yaml',
    `{ kind: cost, game: trigony, size: 3x3, max-time: 1000, checks: [
       { bot: ${large}, baseline: random },
       { bot: ${box.bot('bad', 'throw new Error("no");')}, baseline: random },
       { bot: random, baseline: random } ] }`,
  );
  const { checks } = await box.json('regress', 1);
  expect(checks.map(({ verdict }: any) => verdict)).toEqual(['fail', 'fail', 'pass']);
  expect(checks[0].summary).toMatch(/^Larger/);
  expect(checks[1].summary).toMatch(/^It forfeits at ply/);
});

test('a cost check fails a bot that is far slower, and passes one that is far quicker', async () => {
  const box = sandbox();
  box.env.ARENA_WAITS = 'sitting=50';
  const slow = box.bot('slow', 'for (let i = 0; i < 300; i++) state.clone().legalMoves();');
  box.write(
    'regress.yaml',
    `{ kind: cost, checks: [{ bot: ${slow}, baseline: random }, { bot: random, baseline: ${slow} }] }`,
  );
  const { checks } = await box.json('regress', 1);
  expect(checks.map(({ summary }: any) => summary.split(':')[0])).toEqual(['Slower', 'Within bounds']);
});

test('a rare slip is judged although many ties are broken otherwise', async () => {
  const box = sandbox();
  const faulty = box.bot('faulty', `rng.bits(); return state.ply === 28 ? ${WORST} : ${GREEDY};`);
  const { moves, changed, positions } = await diff(box, faulty, slipping(box, 'sound'), '--judge 2');
  expect(changed / moves).toBeGreaterThan(0.2);
  expect(positions[0].moves).toHaveLength(28);
});
