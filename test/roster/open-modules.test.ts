// A module that reads files or variables: they are part of what it is.
import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sandbox, useHosts, type Sandbox } from '../support/arena.ts';
import { againstHead, hashOf } from '../support/bots.ts';
import { commitAll } from '../support/git.ts';
import { describeWith } from '../support/programs.ts';
import { REDIS, says, startCluster } from '../support/redis.ts';

useHosts();

const FS = "import fs, { readFileSync } from 'node:fs'; import { join } from 'node:path';";
const BY_SIGN = `report({ note: String(sign) });
  return rng.shuffle(state.legalMoves()).reduce((a, b) => (sign * state.gain(b) > sign * state.gain(a) ? b : a));`;

const signed = (box: Sandbox, { top = '', create = '', fields = '' }) =>
  box.bot('bot', BY_SIGN, { top: `${FS} ${top}`, create, fields });
const noteOf = async (box: Sandbox, spec: string) => (await box.json(['think', spec])).note;

const READERS = {
  'while it loads': { top: "const sign = +readFileSync(['nets', 'duel'].join('/') + '.json');" },
  'in setup': {
    top: "import { readFile } from 'node:fs/promises'; let sign;",
    fields: "async setup() { await 0; sign = +(await readFile(process.cwd() + atob('L25ldHMvZHVlbC5qc29u'))); },",
  },
  'in each game': { create: "const sign = +fs.readFileSync(join(process.cwd(), 'nets', 'duel.json'));" },
  'by a pattern': { create: 'const sign = +readFileSync(`nets/${seat < 9 ? "duel" : ""}.json`);' },
};

describe('a file that a module reads', () => {
  test('fails it against the last commit once it is ruined, and gets ratings of its own', async () => {
    const box = sandbox();
    const bot = signed(box, { top: "const sign = JSON.parse(readFileSync('weights.json', 'utf8'));" });
    box.write('weights.json', '1');
    commitAll(box.folder);
    await box.ok(`run ${bot} random --games 2`);
    await box.ok(`run ${bot} random --games 2`);
    box.write('weights.json', '-1');
    expect(await box.refused('resume 1 --games 4')).toContain('the file "weights.json" has changed');
    await box.ok(`run ${bot} random --games 2`);
    const { ratings } = (await box.json('ratings')).pools[0];
    expect(ratings.map(({ games }) => games).toSorted()).toEqual([2, 4, 6]);
    expect(await againstHead(box, bot, 1)).toMatchObject({ verdict: 'fail', forfeits: 0 });
  });

  test.for(Object.entries(READERS))(
    "%s counts in its hash, and is the revision's at a revision",
    async ([, reader]) => {
      const box = sandbox();
      const bot = signed(box, reader);
      box.write('nets/duel.json', '1');
      commitAll(box.folder);
      const first = await hashOf(box, bot);
      box.write('nets/duel.json', '-1');
      await box.ok(`run ${bot}:name=new ${bot}@HEAD:name=old --games 2 --notes --opening-plies 0`);
      const [{ bots, notes }] = await box.records();
      expect([notes![0].note, notes![1].note]).toEqual(['-1', '1']);
      expect(bots.map(({ hash }) => hash === first)).toEqual([false, true]);
    },
  );

  test('counts when a parameter names it', async () => {
    const box = sandbox();
    const bot = signed(box, {
      fields: "params: { net: { default: '' } },",
      create: 'const sign = +readFileSync(params.net);',
    });
    const hashes = new Set();
    for (const sign of ['1', '-1']) {
      box.write('mine.txt', sign);
      await box.ok(`run ${bot}:net=mine.txt random --games 2`);
      hashes.add((await box.records()).at(-2)!.bots[0].hash);
    }
    expect(hashes.size).toBe(2);
  });

  test.for([
    ['that nothing foretold', "readFileSync(atob('dy50eHQ='));", '', /the file "w.txt", which was no part.*in setup/],
    ['even in a thread of its own', "readFileSync(atob('dy50eHQ='));", 'globalThis.mine = 1;', /no part/],
    ['that changes meanwhile', "execSync('echo >> w.txt'); readFileSync('w.txt');", '', /"w.txt" has changed/],
  ] as const)('in mid-game stops the run with no game stored: one %s', async ([, read, top, cause]) => {
    const box = sandbox();
    box.write('w.txt', '1');
    const bot = box.bot('bot', `try { ${read} } catch {}`, {
      top: `${FS} import { execSync } from 'child_process'; ${top}`,
    });
    const { status, stderr } = await box.run(`run ${bot} random --games 2`);
    expect([status, await box.records()]).toEqual([4, []]);
    expect(stderr).toMatch(cause);
  });

  test('is not one that it writes', async () => {
    const box = sandbox();
    const choose = "fs.appendFileSync(LOG, 'x'); readFileSync(LOG);";
    const bot = box.bot('bot', choose, { top: `${FS} const LOG = 'log.txt';` });
    await box.ok(`run ${bot} random --games 2`);
    await box.ok('resume --games 4');
    expect(await hashOf(box, bot)).toBe((await box.records())[0].bots[0].hash);
  });

  test('is found again when the kept checkout has been deleted', async () => {
    const box = sandbox();
    const bot = signed(box, READERS['in each game']);
    box.write('nets/duel.json', '1');
    commitAll(box.folder);
    box.write('nets/duel.json', '-1');
    await box.ok(`run ${bot}@HEAD random --games 2 --notes`);
    rmSync(box.path('.git/triangle-arena'), { recursive: true });
    await box.ok('resume --games 4');
    expect((await box.records()).at(-1)!.notes!.findLast(({ note }) => note)!.note).toBe('1');
  });

  test.for([
    "import { createRequire } from 'node:module'; createRequire(`${process.cwd()}/`)('./w.js');",
    'require(`${process.cwd()}/w.js`);',
    'await import(`file://${process.cwd()}/w.js`);',
  ])("counts, and is never today's at a revision, when Node loads it: %s", async (top) => {
    const box = sandbox();
    const bot = box.bot('bot', '', { top });
    box.write('w.js', '1');
    commitAll(box.folder);
    const first = await hashOf(box, `${bot}@HEAD`);
    expect(await hashOf(box, bot)).toBe(first);
    box.write('w.js', '2');
    expect(await hashOf(box, bot)).not.toBe(first);
    expect(await box.refused(`bots ${bot}@HEAD`)).toContain('these have changed: w.js');
  });

  test("keeps the bot from a revision where that could only be today's", async () => {
    const box = sandbox();
    box.write('.gitignore', 'ignored.txt');
    for (const file of ['ignored.txt', 'sign.txt']) box.write(file, '1');
    box.bot('lenient', '', { top: `${FS} try { readFileSync('ignored.txt'); } catch {}` });
    const bot = signed(box, {
      top: "import { execSync } from 'node:child_process'; const sign = +execSync('cat sign.txt');",
    });
    commitAll(box.folder);
    expect(await box.refused('bots ./lenient.ts@HEAD')).toContain('"ignored.txt", which git does not track');
    expect(await noteOf(box, `${bot}@HEAD`)).toBe('1');
    box.write('sign.txt', '-1');
    expect(await box.refused(`bots ${bot}@HEAD`)).toMatch(/starts other programs.*have changed: sign\.txt/);
  });

  describeWith(REDIS, 'on a worker', (server) => {
    test("must be the same as the coordinator's", async () => {
      const { box, away, url, startWorker } = await startCluster(server);
      const bot = signed(box, READERS['in each game']);
      box.write('nets/duel.json', '1');
      away.write('nets/duel.json', '-1');
      const worker = startWorker();
      await says(worker, 'ready');
      box.start(`run ${bot} random --games 2 --queue ${url}`);
      await says(worker, '"nets/duel.json" has changed');
      expect(await box.records()).toEqual([]);
    });
  });
});

describe('a variable that a module reads', () => {
  test.for([
    ['while it loads', { top: "const sign = +(process.env[atob('U0lHTg==')] ?? 1);" }],
    ['in each game', { create: 'const sign = +(process.env.SIGN ?? 1);' }],
    ['through an import', { top: "import { env } from 'node:process';", create: 'const sign = +(env.SIGN ?? 1);' }],
  ] as const)('%s keeps it from being resumed as another bot, and its value is not stored', async ([, reader]) => {
    const box = sandbox();
    const bot = signed(box, reader);
    await box.ok(`run ${bot} random --games 2`);
    box.env.SIGN = '-1.000424242';
    expect(await box.refused('resume --games 4')).toContain('the variable SIGN');
    await box.ok(`run ${bot} random --games 2`);
    box.env.UNRELATED = '1';
    await box.ok('resume 2 --games 4');
    expect((await box.json('ratings')).pools[0].ratings).toHaveLength(3);
    expect(box.read('results/arena.db')).not.toContain('000424242');
  });

  test('costs it the pass without a game', async () => {
    const box = sandbox();
    const bot = box.bot('bot', 'log(process.env.MOOD);');
    commitAll(box.folder);
    expect(await againstHead(box, bot, 0)).toMatchObject({ verdict: 'pass', run: expect.any(Number) });
  });
});
