import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox, useHosts, type Sandbox } from '../support/arena.ts';
import { program, shellProgram } from '../support/bots.ts';

useHosts();

const WATCHDOG_MS = 600;
/** A thread that joins them gets at most a sixth of their core. */
const RIVALS = 5;

/** Fills one core until the test ends. Returns code that works there for twice the watchdog, and so uses a third of it. */
function crowdedCore(box: Sandbox) {
  const core = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))![1];
  // The limit ends a rival that outlives a killed test.
  const spin = 'ulimit -t 30; while :; do :; done';
  for (let rival = 0; rival < RIVALS; rival++) box.spawn('taskset', ['-c', core, 'sh', '-c', spin]);
  return `{
    const thread = process.getBuiltinModule('fs').readlinkSync('/proc/thread-self').split('/').at(-1);
    process.getBuiltinModule('child_process').execFileSync('taskset', ['-pc', '${core}', thread]);
    for (const end = Date.now() + ${2 * WATCHDOG_MS}; Date.now() < end; );
  }`;
}

async function play(box: Sandbox, bot: string, db: string, ...flags: string[]) {
  const command = ['run', bot, 'random', '--games', '2', '--workers', '1', '--db', db, '--json'];
  const { status, stdout, stderr } = await box.start([...command, ...flags]).finished;
  expect(status, stderr).toBe(0);
  return { stderr, reasons: JSON.parse(stdout).forfeitsByBot.map(({ first }: any) => first.reason) };
}

test.runIf(process.platform === 'linux')('waiting for a core costs a game only under a time limit', async () => {
  const box = sandbox();
  const work = crowdedCore(box);
  const worker = box.path(box.write('work.cjs', work));
  const inMove = `if (state.ply === 4) ${work}`;
  const bots = {
    move: box.bot('move', inMove),
    loading: box.bot('loading', '', { top: work }),
    setup: box.bot('setup', '', { fields: `setup() ${work},` }),
    create: box.bot('create', '', { create: `if (seat === 0) ${work}` }),
    apart: box.bot('apart', inMove, { top: 'globalThis.mine = 1;' }),
    thread: program(
      box,
      `if (request.moves.length === 4) {
         const thread = new (require('node:worker_threads').Worker)('${worker}');
         return thread.on('exit', () => console.log(JSON.stringify({ move: request.legal[0] })));
       }`,
    ),
    child: shellProgram(box, { body: `[ -n "$worked" ] || node "${worker}"; worked=1` }),
  };
  const [timed, ...untimed] = await Promise.all([
    play(box, bots.move, 'timed.db', '--move-time', `${WATCHDOG_MS}`),
    ...Object.entries(bots).map(async ([name, bot]) => {
      const { reasons } = await play(box, bot, `${name}.db`, '--watchdog', `${WATCHDOG_MS}`);
      return reasons.map((reason: string) => `${name}: ${reason}`);
    }),
  ]);
  expect(untimed.flat()).toEqual([]);
  expect(timed).toEqual({ reasons: ['timeout'], stderr: expect.stringContaining('after waiting for a core') });
});

test('a program that keeps starting short-lived children is ended', async () => {
  const box = sandbox();
  const bot = shellProgram(box, { body: '[ -f hung ] || { : > hung; while :; do env true; done; }' });
  expect((await play(box, bot, 'arena.db', '--watchdog', '200')).reasons).toEqual(['timeout']);
});
