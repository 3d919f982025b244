import { expect, test } from 'vitest';
import { usableCores } from '../../src/files/cores.ts';
import { Clock } from '../../src/match/clock.ts';
import { settingsFrom } from '../../src/options/settings.ts';
import { nap, sandbox, useHosts } from '../support/arena.ts';

useHosts();

function clockFrom(options: Parameters<typeof settingsFrom>[0]) {
  const { limits, guards } = settingsFrom(options);
  return new Clock(limits, guards);
}

test('a clock charges moves, adds the increment, and lends the margin only once', () => {
  const clock = clockFrom({ clock: '1+0.1', timeMargin: 50 });
  expect(clock.limits.clockMs).toBe(1000);
  expect(clock.charge(400)).toBeUndefined();
  expect(clock.limits.clockMs).toBe(700);
  expect(clock.charge(740)).toBeUndefined();
  expect(clock.allowedMs).toBe(110);
  expect(clock.charge(111)).toBe('The move took 111 ms; 110 ms were allowed, margin included.');
});

test('a move time binds together with a clock', () => {
  const clock = clockFrom({ clock: '60', moveTime: 100 });
  expect([clock.charge(150), clock.charge(151)]).toEqual([undefined, expect.stringContaining('150 ms were allowed')]);
});

test('limits reach the bot, and --notes stores what it reports', async () => {
  const box = sandbox();
  const bot = box.bot('echo', 'report({ note: JSON.stringify(limits), nodes: 7 }); report({ eval: -1.5 });');
  await box.ok(`run ${bot} random --games 2 --move-time 5000 --clock 60+0.5 --nodes 300 --notes`);
  await box.ok(`run ${bot} random --games 2 --notes`);
  await box.ok(`run ${bot} random --games 2`);
  const [limited, , unlimited, , plain] = await box.records();
  const limits = { timeMs: 5000, clockMs: 60_000, incrementMs: 500, nodes: 300 };
  expect(limited.limits).toEqual(limits);
  expect(limited.notes![0]).toEqual({
    ply: 4,
    ms: expect.any(Number),
    nodes: 7,
    eval: -1.5,
    note: JSON.stringify(limits),
  });
  expect(unlimited.notes![0].note).toBe('{"timeMs":null,"clockMs":null,"incrementMs":null,"nodes":null}');
  expect(plain).not.toHaveProperty('notes');
});

test.for([
  ['--move-time 500', nap(570)],
  ['--move-time 500', 'for (;;);'],
  ['--clock 0.5+0', nap(570)],
])('a bot that overruns %s loses on time: %s', async ([limit, delay]) => {
  const box = sandbox();
  await box.ok(`run ${box.bot('slow', `if (state.ply === 6) { ${delay} }`)} random --games 2 ${limit}`);
  expect((await box.records()).map(({ forfeits }) => forfeits)).toMatchObject([
    [{ seat: 0, ply: 6, reason: 'timeout' }],
    [],
  ]);
});

test('a clock that has saved up more than 32 bits of milliseconds still lets its bot think', async () => {
  const box = sandbox();
  await box.ok(`run ${box.bot('rich', `if (state.ply === 10) ${nap(400)}`)} random --games 2 --clock 604800+604800`);
  expect(await box.records('--forfeit')).toEqual([]);
});

test('setup and create are not charged', async () => {
  const box = sandbox();
  const bot = box.bot('slow', '', { fields: `setup() { ${nap(700)} },`, create: nap(700) });
  await box.ok(`run ${bot} random --games 2 --move-time 500`);
  expect(await box.records('--forfeit')).toEqual([]);
});

test('a game that hangs is recorded with the moves that led there, even if they do not repeat', async () => {
  const box = sandbox();
  const choose = `if (state.ply === 12) { writeFileSync('seen', state.history.map((move) => state.formatMove(move)).join()); for (;;); }
    const moves = state.legalMoves(); return moves[Math.floor(Math.random() * moves.length)];`;
  await box.ok(
    `run ${box.bot('wild', choose, { top: "import { writeFileSync } from 'node:fs';" })} random --games 2 --move-time 500`,
  );
  expect((await box.records())[0].moves.join()).toBe(box.read('seen'));
});

test('more workers than cores draw a warning under a time limit only', async () => {
  const box = sandbox();
  const command = `run random random --games 2 --workers ${usableCores() + 1}`;
  expect((await box.run(`${command} --move-time 900`)).stderr).toMatch(/Warning: \d+ workers share/);
  expect((await box.run(`${command} --nodes 900`)).stderr).not.toContain('Warning');
});
