// Runs whose results once looked surer than they were: pairing by results, repeated games and small books.
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { duelGeometry } from '../../src/games/duel/geometry.ts';
import { sandbox, type Sandbox } from '../support/arena.ts';

const BOOK = packagePath('examples/openings.txt');

const first = (box: Sandbox) => box.bot('first', 'return state.legalMoves()[0];');
const last = (box: Sandbox) => box.bot('last', 'return state.legalMoves().at(-1);');
/** Greedy in nine games of ten. In the tenth it takes the least points, with random ties. */
const moody = (box: Sandbox) =>
  box.bot(
    'moody',
    `const moves = isOff ? rng.shuffle(state.legalMoves()) : state.legalMoves();
     return moves.reduce((best, move) => ((state.gain(move) - state.gain(best)) * (isOff ? -1 : 1) > 0 ? move : best));`,
    { create: 'const isOff = rng.int(10) === 0;' },
  );

test.each(['--format adaptive', '--format swiss', '--precision 50'])(
  'fifty equal bots are equal with %s',
  async (flags) => {
    const { pools } = await sandbox().json(`run ${'random '.repeat(50)}${flags} --seed 3`);
    const { ratings } = pools[0];
    expect(ratings.filter(({ low, high }) => low > 0 || high < 0).length).toBeLessThanOrEqual(6);
    expect(Math.max(ratings[0].elo, -ratings[49].elo)).toBeLessThan(85);
  },
);

describe('repeated games', () => {
  test('count in the rating, and end a test without a verdict', async () => {
    const box = sandbox();
    const flags = `${moody(box)} ${first(box)} --book ${BOOK} --seed 1`;
    const [pool] = (await box.json(`run ${flags} --games 2000 --anchor first=0`)).pools;
    const [{ bot, wins, losses, elo, low }] = pool.ratings;
    expect([bot, wins, losses, pool.openings, pool.differentGames]).toEqual(['moody', 1785, 214, 5, 228]);
    expect(Math.abs(elo - 400 * Math.log10(1785.5 / 214.5))).toBeLessThan(1);
    expect(elo - low).toBeGreaterThan(150);
    expect(await box.ok(`sprt ${flags}`, 3)).toMatch(/Elo: \+3\d\d[^]*Inconclusive: the openings are used up/);
  });

  test.each([200, 300])('from the empty board leave the seats in doubt, at %i nodes', async (nodes) => {
    const box = sandbox();
    const text = await box.ok(`run alphabeta alphabeta --opening-plies 0 --nodes ${nodes} --games 100 --seed 1`);
    expect(text).toMatch(/the 100 games were \d really different games/);
    const [{ low, high }] = (await box.json('ratings')).pools[0].seats;
    expect([low < 0, high > 0]).toEqual([true, true]);
  });

  test('stop a run that cannot reach its precision', async () => {
    const box = sandbox();
    const { stdout, stderr } = await box.run(
      `run ${first(box)} ${last(box)} ${moody(box)} --book ${BOOK} --precision 5 --seed 1 --json`,
    );
    const { games, precision } = JSON.parse(stdout);
    expect([games < 50_000, precision]).toEqual([true, { wanted: 5, isReached: false, isOutOfOpenings: true }]);
    expect(stderr).toContain('openings were used up');
  });

  test('do not stop a run while its book has lines to come', async () => {
    const box = sandbox();
    const bands = duelGeometry.bands.map(({ name }) => name);
    box.write('large.txt', bands.flatMap((one, at) => bands.slice(0, at).map((other) => `${one} ${other}`)).join('\n'));
    const { precision } = await box.json(
      `run ${'random '.repeat(9)}--book large.txt --format round-robin --precision 60 --seed 1`,
    );
    expect(precision).toEqual({ wanted: 60, isReached: true });
  });

  test('confirm no target by the mere width of the interval', async () => {
    const box = sandbox();
    const flags = `--target 50% --against random --book ${box.write('one.txt', 'a1-a4')} --games 40 --passes 0 --seed 1`;
    expect(await box.ok(`calibrate --skip-probe leveled --to 10 ${flags}`, 3)).toContain('too wide to confirm');
  });

  test('narrow no interval of a ladder, a score or the endgames', async () => {
    const box = sandbox();
    const bots = `${first(box)} ${last(box)} --book ${BOOK} --seed 1`;
    const ladders = await Promise.all(
      [12, 120].map((games) =>
        box.run(`calibrate --skip-probe --check ${bots} --games ${games} --db ${games}.db --json`),
      ),
    );
    const [few, many] = ladders.map(({ stdout }) => JSON.parse(stdout).levels[1].step);
    expect([many.low, many.high]).toEqual([expect.closeTo(few.low, 0), expect.closeTo(few.high, 0)]);
    const endgames = await Promise.all(
      [12, 120].map((games) => box.json(`analyze --run 2 --exact 8 --db ${games}.db`)),
    );
    const [once, often] = endgames.map(({ bots: [{ high }] }) => high);
    expect(often).toBeCloseTo(once, 3);
    box.write(
      'regress.yaml',
      `{ kind: strength, bot: ./first.ts, opponent: ./last.ts, score: 45%, book: ${BOOK}, games: 1200 }`,
    );
    expect((await box.json('regress', 3)).verdict).toBe('inconclusive');
  });
});

test.each(['round-robin', 'swiss'])(
  'in a %s each table goes through the book in one order, across a stop',
  async (format) => {
    const box = sandbox();
    const lines = ['a1-a4', 'b1-b4', 'b2-b5', 'c1-c4', 'c2-c5', 'd1-d4'];
    box.write('book.txt', lines.map((line) => `1. ${line}`).join('\n'));
    const command = `run greedy random random random --book book.txt --format ${format} --seed 1`;
    await Promise.all([box.ok(`${command} --games 72`), box.ok(`${command} --games 30 --db parts.db`)]);
    await box.ok('resume 1 --games 72 --db parts.db');
    const records = await box.records();
    expect(await box.records('--db parts.db')).toEqual(records);
    const linesByTable: Record<string, string[]> = {};
    for (const { seats, moves } of records.filter(({ index }) => index % 2 === 0)) {
      (linesByTable[seats.toSorted().join()] ??= []).push(moves[0]);
    }
    const dealt = Object.values(linesByTable).toSorted((one, other) => other.length - one.length);
    expect([dealt.length, dealt[0].slice(0, 6).toSorted()]).toEqual([6, lines]);
    expect(dealt).toEqual(dealt.map(({ length }) => dealt[0].slice(0, length)));
  },
);
