import { expect, test } from 'vitest';
import { survivorsOf } from '../../scripts/lib/processes.ts';
import { nap, sandbox, until, useHosts } from '../support/arena.ts';

useHosts();

test('two slow games are played side by side, though so few games start only one worker ahead', async () => {
  const box = sandbox();
  box.write('met/.keep', '');
  const meets = box.bot(
    'meets',
    `writeFileSync('met/' + process.pid, ''); while (readdirSync('met').length < 3) ${nap(10)}`,
    { top: `import { readdirSync, writeFileSync } from 'node:fs';` },
  );
  const { pools } = await box
    .start(`run ${meets} random --games 2 --workers 2 --json`)
    .finished.then(({ stdout }) => JSON.parse(stdout));
  expect(pools[0].ratings.map(({ games, forfeits }: any) => [games, forfeits])).toEqual([
    [2, 0],
    [2, 0],
  ]);
});

test.runIf(process.platform === 'linux').for([
  ['an exit', 'thread', 'process.exit();', 'crash'],
  ['a hang', 'thread', nap(), 'timeout'],
  ['a hang in a child', 'process', "execSync('echo $$ >> pids; exec sleep 1000');", 'timeout'],
  ['a hang outside JavaScript', 'process', "pbkdf2Sync('', '', 2e9, 64, 'sha512');", 'timeout'],
] as const)('after %s, the %s is replaced and nothing is left running', async ([, replaced, fault, reason]) => {
  const box = sandbox();
  const top = `import { execSync } from 'node:child_process'; import { pbkdf2Sync } from 'node:crypto';
    import { appendFileSync } from 'node:fs';`;
  const bot = box.bot('bad', `if (state.ply === 4) { ${fault} }`, {
    top,
    create: "appendFileSync('pids', process.pid + '\\n');",
  });
  await box.ok(`run ${bot} random --games 2 --watchdog 1000`);
  expect((await box.records()).map(({ forfeits }) => forfeits)).toMatchObject([[{ ply: 4, reason }], []]);
  const pids = box.read('pids').trim().split('\n').map(Number);
  expect(pids.at(-1) === pids[0] ? 'thread' : 'process').toBe(replaced);
  await until(() => survivorsOf(pids.map((pid) => ({ pid }))).length === 0, 'the processes to end');
});
