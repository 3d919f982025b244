import { describe, expect, test } from 'vitest';
import { nap, sandbox } from '../support/arena.ts';

const failures = ({ findings }) =>
  findings.filter(({ status }) => status !== 'ok').map(({ check, status }) => `${check} ${status}`);

test('arena new writes a bot that passes the check and beats greedy, and never overwrites', async () => {
  const box = sandbox();
  expect(await box.ok(['new', "bots/Ann's bot"])).toContain('arena check');
  expect(await box.json(['check', "./bots/Ann's bot.ts"])).toMatchObject({ bot: "Ann's bot", passed: true });
  await box.ok(['sprt', "./bots/Ann's bot.ts", 'greedy', '--seed', '1']);
  expect(await box.refused(['new', "bots/Ann's bot.ts"])).toContain('exists already');
});

describe('arena check', () => {
  test.for([
    ['Math.random', 'return state.legalMoves().at(Math.random() < 0.5 ? 0 : -1);', ['repeatable failed'], 1],
    [
      'state carried between games',
      'return state.legalMoves().at(calls++ % 7 === 0 ? 0 : -1);',
      ['stateless failed'],
      1,
    ],
    ['a hang', nap(), ['legal failed', 'legal warning'], 1],
    ['trouble with four seats only', 'if (state.rules.players > 2) return -1;', ['legal warning'], 0],
  ] as const)('finds %s', async ([, choose, found, status]) => {
    const box = sandbox();
    const bot = box.bot('mine', choose, { top: 'let calls = 0;', fields: "games: ['duel']," });
    const watchdog = choose === nap() ? 600 : 100_000;
    expect(failures(await box.json(`check ${bot} --watchdog ${watchdog}`, status))).toEqual(found);
  });

  test('tries each game that the bot claims, and gives the position of a forfeit', async () => {
    const box = sandbox();
    const bot = box.bot('mine', 'if (state.game === "trigony" && state.ply === 4) return state.moveAt(0);');
    expect(await box.ok(`check ${bot}`, 1)).toMatch(
      /Trigony 5x5, 2 players\n +failed +legal +Forfeit \(illegal\) at --moves "(\w+ ?){4}"/,
    );
  });
});

describe('arena think', () => {
  test('shows the board, the move, the evaluation and the log', async () => {
    const box = sandbox();
    const bot = box.bot(
      'mine',
      'log("seat", seat); console.log("printed"); report({ eval: 2.5 }); setInterval(() => {}); return state.parseMove("a2-d2");',
    );
    const args = ['think', bot, '--moves', 'a1-a4, D4-A1'];
    expect(await box.ok(args)).toMatch(/a1------a2[^]*plays a2-d2 and gains 1\.\neval 2.5[^]*Log:\nseat 0\nprinted\n$/);
    expect(await box.json(args)).toMatchObject({ move: 'a2-d2', gain: 1, eval: 2.5, log: 'seat 0\nprinted\n' });
  });

  test('explains a forfeit and a bad position', async () => {
    const box = sandbox();
    expect(await box.ok(`think ${box.bot('mine', 'null.x;')}`, 1)).toMatch(
      /forfeits \(error\): TypeError.*\n.*mine.ts:9/,
    );
    expect(await box.ok(`think ${box.bot('mine', 'for (;;);')} --move-time 10`, 1)).toContain('forfeits (timeout)');
    expect(await box.ok(`think ${box.bot('mine', 'process.exit(0);')}`, 1)).toContain('forfeits (crash)');
    expect(await box.refused('think greedy --moves a1-a4,a1-a4')).toContain('--moves: ply 1');
  });
});

describe('arena replay --rerun', () => {
  test("plays the game again and shows the bots' logs", async () => {
    const box = sandbox();
    const bot = box.bot('mine', 'if (state.ply < 9) log("seat", seat); if (state.ply > 20) throw 1;', {
      top: 'console.log("loaded");',
    });
    await box.ok(`run ${bot} greedy random --players 3 --games 6`);
    const { status, stdout, stderr } = await box.run('replay 5 --rerun');
    expect([status, stdout, stderr]).toEqual([
      0,
      expect.stringContaining('exactly as recorded'),
      '[ply 8, mine] loaded\n[ply 8, mine] seat 2\n',
    ]);
  });

  test('says where it first departs from the record', async () => {
    const box = sandbox();
    await box.ok(
      `run ${box.bot('mine', 'if (state.ply === 10) return state.legalMoves().at(process.env.LAST ? -1 : 0);')} greedy --games 2`,
    );
    box.env.LAST = '1';
    const [record] = await box.records();
    expect((await box.json('replay 1 --rerun', 1)).departure).toMatchObject({
      ply: 10,
      bot: 'mine',
      recorded: record.moves[10],
    });
  });
});
