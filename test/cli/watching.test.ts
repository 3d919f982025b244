import { afterAll, beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { gameOf, resolvePool, stateAfter } from '../../src/games/index.ts';
import { readGames } from '../../src/library/reading.ts';
import { positionTest } from '../../src/match/course.ts';
import { stepsOf } from '../../src/match/timeline.ts';
import { loadGameFile } from '../../src/roster/game.ts';
import { gamesPage } from '../../src/server/game-browser.tsx';
import { withDatabase } from '../../src/store/database.ts';
import { sandbox, Sandbox } from '../support/arena.ts';
import { chaseGame } from '../support/games.ts';

const box = new Sandbox();
beforeAll(async () => {
  await box.ok('run random random --game duel/trigony --size 3x3 --players 2/3 --games 30 --seed 1');
});
afterAll(() => box.remove());

const marginOf = (scores) =>
  scores.toSorted((a, b) => b - a).reduce((top, score, at) => (at === 1 ? top - score : top));
const leaderOf = (scores) => (marginOf(scores) > 0 ? [scores.indexOf(Math.max(...scores))] : []);
const BY_HAND = {
  comeback: (course) =>
    Math.max(
      0,
      ...leaderOf(course.at(-1)).flatMap((winner) => course.map((scores) => Math.max(...scores) - scores[winner])),
    ),
  'lead-changes': (course) => course.flatMap(leaderOf).filter((seat, at, all) => at > 0 && seat !== all[at - 1]).length,
  close: (course) => marginOf(course.at(-1)),
};

test.each(Object.keys(BY_HAND))('--sort %s orders all games by what their replays show', async (sort) => {
  const records = await box.records(`--sort ${sort}`);
  const figures = records.map((record) => BY_HAND[sort](stepsOf(record).map(({ scores }) => scores)));
  expect(records.map(({ figure }) => figure)).toEqual(figures);
  expect(figures).toEqual(figures.toSorted((a, b) => (sort === 'close' ? a - b : b - a)));
  expect([figures.length, new Set(figures).size > 3]).toEqual([120, true]);
  const page = [...readGames({ db: box.path('results/arena.db'), sort, offset: 2, limit: 3 })];
  expect(page).toEqual(records.slice(2, 5));
  expect((await box.json(`replay --sort ${sort}`)).id).toBe(records[0].id);
});

test('a sorted export can be imported, and the lists and the report show the figure', async () => {
  await box.ok('export --sort comeback --limit 2 --out best.jsonl');
  await box.ok('import best.jsonl --db other.db');
  const [{ id, figure }] = await box.records('--run 2 --sort comeback');
  expect(await box.ok('games --run 2 --sort comeback')).toMatch(new RegExp(`Comeback\\n.*\\n *${id} .* ${figure}\\n`));
  const list = withDatabase(box.path('results/arena.db'), (db) =>
    gamesPage({ links: [], inline: false }, db, { run: '2', sort: 'comeback' }),
  );
  expect(/Game \d+ · \w+: \d+/.exec(list)[0]).toBe(`Game ${id} · Comeback: ${figure}`);
  await box.ok('report --run 2 --out site');
  expect(box.read('site/index.html')).toContain(`Biggest comeback: ${figure} points`);
});

test('games with a forfeit come last, and results without moves can still be close', async () => {
  const own = sandbox();
  await own.ok(`run random ${own.bot('bot', 'if (seat === 0) throw new Error("no");')} --games 2 --seed 1`);
  await own.ok(['import', own.write('a.csv', 'game,bot0,score0,bot1,score1\nhockey,A,93,B,2\nhockey,B,1,A,1.5')]);
  const closest = await own.records('--sort close');
  expect(closest.map(({ figure }) => figure).slice(-2)).toEqual([91, undefined]);
  expect(await own.records('--position ,')).toHaveLength(2);
});

test('--position finds a stored game by other moves, and names an illegal one', async () => {
  const [record] = await box.records('--run 2');
  const state = stateAfter(record, record.moves.slice(0, record.openingPlies));
  const image = gameOf(record).symmetries(record.rules).at(-1);
  const moves = state.history.toReversed().map((move) => state.formatMove(image[move]));
  const { games } = await box.json(['games', '--run', '2', '--position', moves.join(', ').toUpperCase()]);
  expect(games.map(({ id }) => id)).toEqual([1, 2]);
  expect(await box.refused(['games', '--position', 'a1-a4 a1-a4'])).toContain('players: ply 1: "a1-a4" is not legal');
});

const connectFour = () => loadGameFile(packagePath('examples/connect-four.ts'));
test.each([
  ['trigony', 'a1n c3s e5s', 'e5s c3s a1n b4n', true],
  ['trigony', 'a1n c3s e5s', 'c3s a1n e5s', false],
  ['trigony', 'a1n c3s', 'e5s c3n', true],
  ['trigony', 'a1n c3s e5s b4n', 'a1n pass e5s c3s pass b4n', true],
  ['trigony', 'a1n pass', 'a1n c3s', false],
  ['duel', 'a1-a4 a1-d4', 'a1-a4', false],
  ['connect four', 'a b c', 'e f g a', true],
  ['connect four', 'a b c', 'b a c a', false],
])('in %s, whether "%s" is reached by "%s" is %s', (game, position, played, isReached) => {
  const pool = resolvePool(game === 'connect four' ? connectFour() : game);
  expect(positionTest(pool, position)(stateAfter(pool, played.split(' ')).history)).toBe(isReached);
});

test.each(['functions', 'class'] as const)('under maxPlies, a game of %s may reach a position at any ply', (form) => {
  const own = sandbox();
  const pool = resolvePool(loadGameFile(own.path(chaseGame(own, form, 'maxPlies: 20'))));
  const reaches = (moves: string[]) => positionTest(pool, 'closer stay')(stateAfter(pool, moves).history);
  expect([reaches(['stay', 'stay', 'stay', 'closer']), reaches(['stay', 'stay', 'closer'])]).toEqual([true, false]);
});
