import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { pack } from '../../src/pages/assets.ts';
import { builtinOpponents } from '../../src/pages/opponents.ts';
import { assembleSite } from '../../src/pages/site.ts';
import { declaredHash } from '../../src/roster/builtins.ts';
import { sha256 } from '../../src/roster/hash.ts';
import { hashIn } from '../../src/web/page-data.ts';
import { unpack } from '../../src/web/unpack.ts';
import { Sandbox } from '../support/arena.ts';

test('what a page packs unpacks whole, whatever its length', async () => {
  for (let length = 0; length < 40; length++) {
    const text = sha256(`${length}`).slice(0, length);
    expect(await unpack(pack(text))).toBe(text);
  }
});

test('a page knows a built-in bot by its hash in each game, so that "Play on from here" seats it again', async () => {
  const page = assembleSite([], await builtinOpponents(['level3'])).playPage([]);
  const [level] = JSON.parse(/data-opponents="(.*?)"/.exec(page)![1]!.replaceAll('&quot;', '"'));
  expect(hashIn('duel', level)).toBe(declaredHash('level3', 'duel'));
  expect(hashIn('stones', level)).not.toBe(hashIn('duel', level));
});

describe('arena replay --out', () => {
  const box = new Sandbox();
  const read = (name: string) => readFileSync(box.path(name), 'utf8');
  beforeAll(async () => {
    await box.ok('run greedy random --games 210 --seed 1 --workers 1');
    await box.ok('export --limit 3 --out three.jsonl');
  });
  afterAll(() => box.remove());

  test('writes HTML, SVG and JSON', async () => {
    expect(await box.ok('replay 2 --out new/Game.HTML')).toBe('new/Game.HTML\n');
    expect(statSync(box.path('new/Game.HTML')).size).toBeLessThan(150_000);
    await box.ok('replay 2 --out at.svg --ply 7');
    expect(read('at.svg').match(/class="band"/g)).toHaveLength(7);
    await box.ok('replay 2 --out game.json');
    expect(JSON.parse(read('game.json'))).toEqual((await box.records())[1]);
  });

  test('writes a folder for ids or filters, and stops at a stated number without a limit', async () => {
    expect(await box.json('replay 5,3 9 --out some')).toEqual({
      files: ['index', 'game-5', 'game-3', 'game-9'].map((name) => `some/${name}.html`),
    });
    const filters = '--bot greedy --min-margin 30 --limit 4';
    const { games } = await box.json(`games ${filters}`);
    await box.ok(`replay ${filters} --out v1.0/`);
    expect(new Set(readdirSync(box.path('v1.0')))).toEqual(
      new Set(['index.html', ...games.map(({ id }) => `game-${id}.html`)]),
    );
    expect((await box.run('replay --out all')).stderr).toContain('more games than the first 200');
    expect(readdirSync(box.path('all'))).toHaveLength(201);
  });

  test('takes records from a file, without a database', async () => {
    await box.ok('replay three.jsonl 3 --db none.db --out third.json');
    expect(read('third.json')).toBe(`${read('three.jsonl').split('\n')[2]}\n`);
    expect(await box.ok('replay third.json --db none.db')).toBe(await box.ok('replay 3'));
    box.write('twice.jsonl', `\u{feff}${read('three.jsonl').repeat(2).replaceAll('\n', '\r\n')}`);
    await box.ok('replay twice.jsonl --db none.db --out twice');
    expect(readdirSync(box.path('twice'))).toHaveLength(7);
    expect(existsSync(box.path('none.db'))).toBe(false);
  });

  test.for([
    ['replay', 'Name a game'],
    ['replay one', '"one" is no game id'],
    ['replay 1 999 --out never', 'no game 999'],
    ['replay 1 2 --out never.html', 'name a folder'],
    ['replay 1 --out never.png', 'not ".png"'],
    ['replay 1 --out never.svg --ply 49', '--ply must be from 0 to'],
    ['replay 1 --bot greedy --out never', 'Give either'],
    ['replay --forfeit --out never', 'No stored games match'],
    ['replay three.jsonl 4 --out never', 'holds no game 4'],
    ['replay tree.jsonl', 'Did you mean "three.jsonl"'],
    ['replay 1 --out three.jsonl/x.html', 'its folder is a file'],
    ['report --out three.jsonl', 'its folder is a file'],
  ])('refuses "arena %s"', async ([args, message]) => {
    expect(await box.refused(args)).toContain(message);
    expect(readdirSync(box.folder).filter((name) => name.startsWith('never'))).toEqual([]);
  });
});
