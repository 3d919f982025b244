// A built-in bot keeps its hash, and so its ratings, for as long as it plays these games as golden.json has them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { builtinNames, declaredHash, playVersionsOf } from '../../src/roster/builtins.ts';
import { loadGameFile } from '../../src/roster/game.ts';
import { sha256 } from '../../src/roster/hash.ts';
import { RELEASED_BOTS } from '../../src/roster/released.ts';
import { NO_LIMITS } from '../../src/sdk/bot.ts';
import { loadVersion, saveVersion } from '../../src/store/bots.ts';
import { openDatabase } from '../../src/store/database.ts';
import { sandbox } from '../support/arena.ts';
import { hashOf } from '../support/bots.ts';
import { finish, loadBot, randomPosition } from './support.ts';

const GOLDEN = JSON.parse(readFileSync(new URL('golden.json', import.meta.url), 'utf8'));

/** Each is played from `ply` to its end under a budget, or for one move with the budget that the bot gives itself. */
const GAMES = {
  duel: [
    { rules: {}, ply: 4, nodes: 1500 },
    { rules: {}, ply: 12 },
    { rules: { players: 4 }, ply: 4, nodes: 150 },
  ],
  trigony: [
    { rules: { width: 4, height: 3 }, ply: 4, nodes: 60 },
    { rules: { width: 3, height: 3 }, ply: 4 },
    { rules: { width: 3, height: 3, players: 4 }, ply: 4, nodes: 220 },
  ],
  other: [{ rules: {}, ply: 8, nodes: 60 }],
};

const CASES = builtinNames().flatMap((name) =>
  Object.entries(playVersionsOf(name)).map((each) => [name, ...each] as const),
);

test.for(CASES)('%s plays %s as its version %i did', async ([name, kind, version]) => {
  const game = kind === 'other' ? loadGameFile(packagePath('examples/dots-and-boxes.ts')) : kind;
  const create = await loadBot(name);
  const played = GAMES[kind].map(({ rules, ply, nodes }, seed) => {
    const state = randomPosition(game, rules, seed, (each) => each.ply >= ply);
    const reports: any[] = [];
    const players = Array.from({ length: state.rules.players }, (_, seat) => create({}, seed, seat, reports));
    const moves = nodes ? finish(state, players, { nodes }).history : players[state.turn].choose(state, NO_LIMITS);
    return [moves, reports.map((report) => report.nodes)];
  });
  const advice = 'Its play has changed. Raise its version in bots/versions.json, and add a line to golden.json.';
  expect(sha256(JSON.stringify(played)).slice(0, 16), advice).toBe(GOLDEN[`${name} ${kind} ${version}`]);
});

test('every built-in bot declares the versions of its play, and the first keeps the released hash', async () => {
  expect(new Set(CASES.map(([name]) => name)).size).toBe(builtinNames().length);
  expect(await hashOf(sandbox(), 'level3')).toBe(RELEASED_BOTS.level3!.hash);
});

test('a new version in one game leaves the ratings of the others, and the code of stored runs', () => {
  const versions = { duel: 1, trigony: 2, other: 2 };
  const hashes = ['duel', 'trigony', 'stones'].map((game) => declaredHash('mcts', game, versions));
  expect([hashes[0], new Set(hashes).size]).toEqual([RELEASED_BOTS.mcts!.hash, 3]);
  const db = openDatabase(sandbox().path('arena.db'), 'create');
  for (const text of ['old', 'new']) {
    const code = { kind: 'module', hash: hashes[0]!, code: text, sourceMap: '', sdkVersion: 2 } as const;
    saveVersion(db, { name: 'mcts', source: 'mcts', code, profile: { params: {} }, keepsStoredCode: true }, 1);
  }
  expect(loadVersion(db, hashes[0]!).code).toMatchObject({ code: 'old' });
  db.close();
});

test('where the stored code is kept, every worker plays that', async () => {
  const box = sandbox();
  box.usesHosts = true;
  const command = 'run mcts:playouts=1 random --games 2 --notes';
  await box.ok(command);
  const older = `export default { create: ({ report }) => ({ choose: (state) => (report({ note: 'older' }), state.legalMoves()[0]) }) };`;
  const db = openDatabase(box.path('results/arena.db'), 'open');
  db.prepare("UPDATE bots SET code = json_set(code, '$.code', ?) WHERE name = 'mcts'").run(older);
  db.close();
  await box.ok(command);
  expect((await box.records('--run 2'))[0].notes![0].note).toBe('older');
});
