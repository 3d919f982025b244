import { expect, test } from 'vitest';
import { nap, sandbox } from '../support/arena.ts';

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
