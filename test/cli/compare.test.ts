import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { sandbox } from '../support/arena.ts';
import { readVectors } from '../support/vectors.ts';

const FIRST_MOVE = 'return state.legalMoves()[0];';
const gamesByBot = ({ pools }) => Object.fromEntries(pools[0].ratings.map(({ bot, games }) => [bot, games]));

describe('formats', () => {
  test('a sweep enters every combination, and a gauntlet plays the first bot against the rest', async () => {
    const box = sandbox();
    const bot = box.bot('mine', '', {
      fields: "params: { a: { default: 0 }, b: { default: false }, c: { default: '' } },",
    });
    expect(
      gamesByBot(await box.json(`run greedy ${bot}:a=1/2,b=on/off,c=x/y,name=v --format gauntlet --games 16`)),
    ).toEqual({
      greedy: 16,
      'v:a=1,b=true': 4,
      'v:a=1,b=false': 4,
      'v:a=2,b=true': 4,
      'v:a=2,b=false': 4,
    });
  });

  test.each([2, 3])(
    'adaptive stops at the precision with %i seats, at the same game on any workers',
    async (players) => {
      const box = sandbox();
      const bot = box.bot(
        'mix',
        'if (rng.float() < params.greed) return state.legalMoves().reduce((a, b) => (state.gain(b) > state.gain(a) ? b : a));',
        {
          fields: 'params: { greed: { default: 0 } },',
        },
      );
      const command = `run ${bot}:greed=0/0.1/0.2/0.3/0.4 --players ${players} --precision 30 --seed 1`;
      const [one, two] = await Promise.all([
        box.json(`${command} --workers 1`),
        box.json(`${command} --workers 2 --db two.db`),
      ]);
      expect(one.precision).toEqual({ wanted: 30, isReached: true });
      const widest = Math.max(...one.pools[0].ratings.map(({ low, high }) => (high - low) / 2));
      expect([widest <= 30, widest > 20]).toEqual([true, true]);
      expect([two.games, await box.records('--db two.db')]).toEqual([one.games, await box.records()]);
    },
  );

  test('an anchor is split at its last "=", and echoed', async () => {
    const box = sandbox();
    await box.ok('run mcts:playouts=2/4 random --games 60 --seed 1');
    const [{ anchors, ratings }] = (await box.json('ratings --anchor mcts:playouts=4=1500')).pools;
    expect(anchors).toEqual([{ bot: 'mcts:playouts=4', elo: 1500 }]);
    expect(ratings.find(({ bot }) => bot === anchors[0].bot).elo).toBe(1500);
    expect(await box.refused('ratings --anchor mcts')).toContain('BOT=ELO');
  });
});

describe('a book', () => {
  test('gives the openings, however it was saved', async () => {
    const box = sandbox();
    box.write('clean.txt', 'a1-a4 b1-b4\nd1-d4\n');
    box.write('saved.txt', '\ufeff# my book\r\n\r\n"A4-A1"; b1 - b4 # first\r\n  \r\n\td1-d4,,');
    for (const book of ['clean', 'saved'])
      await box.ok(`run greedy random --book ${book}.txt --games 8 --seed 1 --db ${book}.db`);
    const records = await box.records('--db clean.db');
    expect(await box.records('--db saved.db')).toEqual(records);
    const openings = records.map(({ moves, openingPlies }) => moves.slice(0, openingPlies).join(' '));
    expect(openings.toSorted()).toEqual([...Array(4).fill('a1-a4 b1-b4'), ...Array(4).fill('d1-d4')]);
  });

  test('with a mistake names the line and the ply', async () => {
    const box = sandbox();
    expect(await box.refused(`run greedy random --book ${box.write('b.txt', '# x\na1-a4\nb1-b4 b4-b1')}`)).toContain(
      'b.txt:3: ply 1',
    );
    expect(await box.refused(`run greedy random --book ${box.write('b.txt', '# x')}`)).toContain('no opening');
  });

  test('that is too small gives duplicates, which narrow no interval', async () => {
    const box = sandbox();
    const command = `run ${box.bot('first', FIRST_MOVE)} ${box.bot('last', 'return state.legalMoves().at(-1);')} --book ${packagePath('examples/openings.txt')}`;
    const [few] = (await box.json(`${command} --games 12`)).pools;
    const [many] = (await box.json(`${command} --games 1200`)).pools;
    const intervals = ({ ratings }) => ratings.map(({ low, high }) => [low, high].map(Math.round));
    expect([few.duplicateShare, many.duplicateShare, intervals(many)]).toEqual([0, 0.99, intervals(few)]);
  });
});

describe('--config', () => {
  test('holds what the flags do, with paths from the file, and flags win', async () => {
    const box = sandbox();
    box.write('conf/first.js', `export default { create: () => ({ choose: (state) => state.legalMoves()[0] }) };`);
    box.write('conf/book.txt', 'a1n');
    const lines = [
      'bots: [./first.js, random]',
      'Game: Trigony',
      'size: 2x3',
      'rule: { lone: 1 }',
      'games: 100',
      'move_time: 9000',
    ];
    box.write(
      'conf/run.yaml',
      `\ufeff${[...lines, 'book: book.txt', 'db: out/x.db', 'notes: yes', 'seed: 3', 'anchor:'].join('\r\n')}`,
    );
    await box.ok('run --config conf/run.yaml --games 4');
    await box.ok(
      'run conf/first.js random --game trigony --size 2x3 --rule lone=1 --games 4 --move-time 9000 --book conf/book.txt --notes --seed 3',
    );
    const summary = async (flags: string) => {
      const [{ created: _, seconds: __, ...run }] = (await box.json(`runs ${flags}`.trim())).runs;
      return [run, (await box.records(flags)).map(({ moves }) => moves)];
    };
    expect(await summary('--db conf/out/x.db')).toEqual(await summary(''));
  });

  test.for([
    ['bots: [greedy, random]\ngamse: 4', 'c.yaml:2:1: "arena run" has no key "gamse". Did you mean'],
    ['bots: [greedy, random]\ngames: lots', 'c.yaml:2:8: "games" cannot be "lots"'],
    ['bots: [greedy, random]\nplayers:   5', 'c.yaml:2:12: --players: Triangle Duel takes players from 2 to 4'],
    ['bots:\n  - greedy\n  - randum', 'c.yaml:3:5: Bot "randum"'],
    ['bots:\n  - mcts: playouts=5', 'c.yaml:2:5: Expected one value'],
    ['{"bots": ["greedy"],\n "games": 0}', 'c.yaml:2:11: --games must be'],
    ['games: 2\ngames: 4', 'c.yaml:2:1'],
    ['bots: [greedy\ngames: 2', 'c.yaml:2:1'],
    [`bots: ${'['.repeat(20_000)}`, 'c.yaml:1:'],
    ['', 'c.yaml:1:1'],
  ])('names the line and column of mistake %#', async ([text, message]) => {
    const box = sandbox();
    expect(await box.refused(`run --config ${box.write('c.yaml', text)}`)).toContain(message);
  });

  test('the examples work', async () => {
    const box = sandbox();
    expect((await box.json(['run', '--config', packagePath('examples/tournament.yaml'), '--games', '40'])).games).toBe(
      40,
    );
    expect((await box.json(['sprt', '--config', packagePath('examples/sprt.json'), '--max-games', '6'], 3)).games).toBe(
      6,
    );
  });
});

describe('arena sprt', () => {
  test.each([2, 3])('passes, fails, and stops at the same game on any workers with %i seats', async (players) => {
    const box = sandbox();
    const flags = `--players ${players} --seed 1 --elo1 20`;
    const [one, two, reversed] = await Promise.all([
      box.json(`sprt greedy random ${flags} --workers 1`),
      box.json(`sprt greedy random ${flags} --workers 2 --db two.db`),
      box.json(`sprt random greedy ${flags} --db three.db`, 1),
    ]);
    expect({ ...two, seconds: 0 }).toEqual({ ...one, seconds: 0 });
    expect([one.verdict, one.llr >= one.upper, reversed.verdict, reversed.llr <= reversed.lower]).toEqual([
      'pass',
      true,
      'fail',
      true,
    ]);
    expect(one.counts).toHaveLength(2 * players * (players - 1) + 1);
    const records = await box.records('--db two.db');
    expect(records).toHaveLength(one.games);
    expect(records.filter(({ seats }) => seats.filter((label) => label === 'greedy').length !== 1)).toEqual([]);
  });

  test('out of games it is inconclusive, and can be extended', async () => {
    const box = sandbox();
    expect(await box.json('sprt greedy random --max-games 10', 3)).toMatchObject({
      verdict: 'inconclusive',
      games: 10,
    });
    expect((await box.json('resume --games 5000')).verdict).toBe('pass');
  });

  test('two identical deterministic bots end early, and the reason is given', async () => {
    const box = sandbox();
    expect(await box.ok(`sprt ${box.bot('a', FIRST_MOVE)} ${box.bot('b', FIRST_MOVE)}`, 3)).toContain(
      'identical moves',
    );
  });

  test('a bot that is tested against itself draws a warning', async () => {
    expect((await sandbox().run('sprt greedy greedy --max-games 2')).stderr).toContain('the same code and parameters');
  });

  test('--counts only computes', async () => {
    const { counts, model, elo0, elo1, llr } = readVectors('sprt')[0];
    const result = await sandbox().json(`sprt --counts ${counts} --model ${model} --elo0 ${elo0} --elo1 ${elo1}`, 3);
    expect(result.llr).toBeCloseTo(llr, 6);
  });
});
