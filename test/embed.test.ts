// Bots outside the arena: createPlayer, and what "arena bundle" writes.
import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import takeAway from '../examples/take-away.ts';
import { createPlayer, defineBot, describePosition } from '../src/embed/index.ts';
import { loadBundle } from '../src/embed/load.ts';
import { packagePath } from '../src/files/package.ts';
import { think } from '../src/library/index.ts';
import { builtinNames } from '../src/roster/builtins.ts';
import { builtinBundle } from '../src/roster/prebuilt.ts';
import { sandbox, type Sandbox } from './support/arena.ts';
import { shellProgram } from './support/bots.ts';
import { stonesGame } from './support/games.ts';

function spy() {
  const seen: unknown[] = [];
  const bot = defineBot({
    name: 'spy',
    games: ['duel'],
    params: { depth: { default: 2, min: 1, max: 9 }, broken: { default: false } },
    setup: () => void seen.push('setup'),
    create({ params, seat, rng }) {
      seen.push(`seat ${seat} depth ${params.depth}`);
      return {
        async choose(state, { nodes }) {
          if (params.broken) throw new RangeError('oops');
          if (nodes !== null) seen.push(nodes);
          return state.randomMove(rng);
        },
      };
    },
  });
  return { bot, seen };
}

describe('createPlayer', () => {
  test('runs setup once, keeps a game going, and starts afresh after an undo or in a new game', async () => {
    const { bot, seen } = spy();
    const [player] = await Promise.all([createPlayer(bot, { seed: 1, params: { depth: 3 } }), createPlayer(bot)]);
    const moves = ['a1-a4'];
    moves.push(await player.chooseMove(moves));
    moves.push(describePosition({ moves }).legal[0]);
    moves.push(await player.chooseMove(moves, { nodes: 5 }));
    await player.chooseMove(moves);
    expect(seen.splice(0)).toEqual(['setup', 'seat 1 depth 3', 5, 'seat 0 depth 3']);
    const [again] = await Promise.all([player.chooseMove(['a1-a4']), player.chooseMove([])]);
    expect([again, seen]).toEqual([moves[1], ['seat 1 depth 3', 'seat 0 depth 3']]);
  });

  test("refuses a fixed level in a user's game, and such a game under a built-in name", async () => {
    const level = await loadBundle((await builtinBundle('level3')).code);
    await expect(createPlayer(level, { game: takeAway })).rejects.toThrow(/level3 does not play take-away.*"leveled"/);
    await expect(createPlayer(level, { game: { ...takeAway, name: 'Duel' } })).rejects.toThrow('name of a built-in');
  });

  test('names what is wrong, and plays on afterwards', async () => {
    const { bot } = spy();
    await expect(createPlayer(bot, { params: { depth: 10 } })).rejects.toThrow('"depth" must be a number from 1 to 9');
    await expect(createPlayer(bot, { game: 'trigony' })).rejects.toThrow('spy does not play Trigony');
    await expect(createPlayer(bot, { sed: 1 } as object)).rejects.toThrow('Did you mean "seed"?');
    const [player, broken] = [await createPlayer(bot), await createPlayer(bot, { params: { broken: true } })];
    await expect(player.chooseMove(['a1-a4', 'a1-a4'])).rejects.toThrow('ply 1: "a1-a4" is not legal here.');
    await expect(player.chooseMove([], { node: 5 } as object)).rejects.toThrow('Did you mean "nodes"?');
    await expect(broken.chooseMove([])).rejects.toMatchObject({
      message: 'spy gave no move: oops',
      cause: { name: 'RangeError' },
    });
    expect(describePosition().legal).toContain(await player.chooseMove([]));
  });

  test('takes every built-in bot, whose move is the one that think shows', async () => {
    const bots = await import(pathToFileURL(packagePath('dist/bots.js')).href);
    expect(Object.keys(bots).toSorted()).toEqual(builtinNames().toSorted());
    const positions = [[], ['a1-a4'], ['a1-a4', 'b1-b4', 'c1-c4']];
    const player = await createPlayer(bots.level7, { seed: 5 });
    const thoughts = await think({ bot: 'level7', positions, seed: 5 });
    for (const [at, moves] of positions.entries()) {
      expect(await (await createPlayer(bots.level7, { seed: 5 })).chooseMove(moves)).toBe(thoughts[at].move);
    }
    expect(await player.chooseMove([], { nodes: 3 })).toMatch(/^\w\d-\w\d$/);
  });
});

describe('a bundle', () => {
  const load = (box: Sandbox) => import(pathToFileURL(box.path('opponents.js')).href);

  /** Plays the first game of a run again, with the bundle's bots in their seats. */
  async function expectSameGame(box: Sandbox, specs: string, flags = '') {
    await box.ok(`run ${specs} --games 2 --seed 7 --opening-plies 0 ${flags}`.trim());
    const { seats, moves, game } = (await box.records()).at(-2)!;
    const { createPlayer, describePosition } = await load(box);
    const players = await Promise.all(seats.map((bot) => createPlayer({ bot, game, seed: 7 })));
    const played: string[] = [];
    while (played.length < moves.length) {
      played.push(await players[describePosition({ game, moves: played }).turn].chooseMove(played));
    }
    expect(played).toEqual(moves);
  }

  test('has all ten levels of both games in under 200 kB, with no import, and plays as the arena does', async () => {
    const box = sandbox();
    const levels = builtinNames().filter((name) => /^level\d/.test(name));
    await box.ok(['bundle', ...levels]);
    expect(statSync(box.path('opponents.js')).size).toBeLessThan(200_000);
    expect(box.read('opponents.js')).not.toMatch(/\bimport\b|\bprocess\b/);
    expect((await load(box)).bots).toEqual(levels);
    await expect((await load(box)).createPlayer()).rejects.toThrow(
      'Say which bot plays. This bundle has: level1, level2',
    );
    await expectSameGame(box, 'level3 level6', '--game trigony');
  });

  test("holds a file once for a stored version and today's, with a game of one's own and a bot's limits", async () => {
    const box = sandbox();
    box.write(
      'weights.bin',
      Uint8Array.from({ length: 300_000 }, (_, at) => at),
    );
    const write = (at: number) =>
      box.bot(
        'mine',
        `return state.legalMoves()[(weights[${at}] + (limits.nodes ?? 0)) % state.legalMoves().length];`,
        {
          top: "import weights from './weights.bin'; weights[0]++; weights[1]++;",
        },
      );
    const flags = `--game ${stonesGame(box)} --rule heap=30`;
    await box.ok(`run ${write(0)} random --games 2 ${flags}`);
    const specs = `mine@${(await box.records())[0].bots[0].hash.slice(0, 8)} ${write(1)}:limit.nodes=1`;
    expect((await box.json(`bundle ${specs} ${flags}`)).bytes).toBeLessThan(500_000);
    await expectSameGame(box, specs, flags);
  });

  test.for([
    ['two settings of one bot', './one.ts:end=0,name=a ./one.ts:end=-1,name=b'],
    ['two bots with a helper in common', './one.ts:end=0,name=a ./two.ts:end=-1,name=b'],
  ])("gives each player a module's variables to itself, with %s", async ([, specs]) => {
    const box = sandbox();
    box.write('helper.ts', 'export const kept = await Promise.resolve({ end: 0 });');
    for (const name of ['one', 'two']) {
      box.bot(name, 'return state.legalMoves().at(kept.end);', {
        top: "import { kept } from './helper.ts';",
        fields: 'params: { end: { default: 0 } },',
        create: 'kept.end = params.end;',
      });
    }
    await box.ok(`bundle ${specs}`);
    await expectSameGame(box, specs);
  });

  test('is refused with the reason for a bot that needs Node, and nothing is written', async () => {
    const box = sandbox();
    const refusals = [
      [shellProgram(box), 'is a program'],
      [box.bot('reads', 'fs.existsSync("a");', { top: "import fs from 'node:fs';" }), 'imports "node:fs"'],
      [
        box.bot('encodes', 'log(typeof window); if (state.ply > 30) Buffer.from("a");'),
        'uses "Buffer", which only Node has',
      ],
      [box.bot('peeks', 'log(globalThis.process.env.X);'), 'uses "process"'],
      [box.bot('moody', 'if (typeof process === "object") log(process.env.PATH);'), 'uses "process.env"'],
    ];
    for (const [spec, reason] of refusals) expect(await box.refused(['bundle', 'greedy', spec])).toContain(reason);
    expect(() => box.read('opponents.js')).toThrow('ENOENT');
    await box.ok(['bundle', box.bot('asks', 'if (typeof process === "object") process.hrtime();')]);
    expect(await (await (await load(box)).createPlayer({ seed: 1 })).chooseMove([])).toMatch(/^\w\d-\w\d$/);
  });
});
