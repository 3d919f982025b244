import { expect, test } from 'vitest';
import { until } from '../support/arena.ts';
import { describeWith } from '../support/programs.ts';
import { REDIS, says, startCluster } from '../support/redis.ts';
import { dial, STRENGTH, withoutTimes } from './dial.ts';

const SUITE = `
bot: ./bot.ts
checks:
  - { kind: strength, opponent: random, score: 60%, games: 20 }
  - kind: positions
    positions:
      - { moves: a1-a4 a1-d4, accept: [a2-d2] }
      - { moves: a1-a4 a1-d4, accept: [g1-g4] }
  - { kind: positions, bot: ./thrower.ts, players: 3, positions: [{ moves: a1-a4, accept: [g1-g4] }] }
`;

describeWith(REDIS, 'procedures through a queue', (program) => {
  test.each([
    ['tune ./bot.ts:strength=0.5,limit.nodes=9 --games 100 --test-games 40', 0],
    ['calibrate ./bot.ts --levels 3 --games 40 --passes 1', 0],
    ['regress', 1],
  ])('"%s" gives the result and the games of a local run', async (command, status) => {
    const { box, url, startWorker } = await startCluster(program);
    const worker = startWorker();
    dial(box, 'bot', STRENGTH, '1 - params.strength');
    box.bot('thrower', "throw new Error('No.');");
    box.write('regress.yaml', SUITE);
    const queued = await box.json(`${command} --seed 1 --queue ${url}`, status);
    const local = await box.json(`${command} --seed 1 --db local.db`, status);
    expect(withoutTimes(queued)).toEqual(withoutTimes(local));
    expect(await box.records()).toEqual(await box.records('--db local.db'));
    const positions = command === 'regress' ? 3 : 0;
    await says(worker, 'has gone');
    expect(Number(/after ([\d,]+) games/.exec(worker.output.stderr)![1].replace(',', ''))).toBeGreaterThanOrEqual(
      local.games + positions,
    );
  });

  test('"diff" finds what a local one does, with forfeits too', async () => {
    const { box, url, startWorker } = await startCluster(program);
    startWorker();
    const bot = box.bot('picky', 'if (state.ply === 20 && state.moveAt(19) % 2 === 0) return -1;');
    const command = `diff ${bot} greedy --players 3 --games 12 --judge 0 --seed 1`;
    const { phases, repeats, unstoredForfeits } = await box.json(`${command} --db local.db`);
    expect(unstoredForfeits).toHaveLength(1);
    expect(await box.json(`${command} --queue ${url}`)).toMatchObject({ phases, repeats, unstoredForfeits });
  });

  test('a suite that waits for a worker to answer a position can be stopped and resumed', async () => {
    const { box, url, redis, startWorker } = await startCluster(program);
    const position = '{ moves: a1-a4 a1-d4, accept: [a2-d2] }';
    box.write('regress.yaml', `kind: positions\nbot: greedy\npositions: [${position}, ${position}]`);
    const coordinator = box.start(`regress --queue ${url}`);
    await until(async () => (await redis.keys('arena:c*:job-*')).length > 0, 'the question');
    coordinator.child.kill('SIGINT');
    expect((await coordinator.finished).status).toBe(130);
    startWorker();
    expect((await box.json(`resume --queue ${url}`)).verdict).toBe('pass');
  });
});
