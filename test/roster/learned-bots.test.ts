// What a learned bot needs: promises, large files and packages that cannot be bundled.
import { mkdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { SQLITE_PACKAGE } from '../../src/files/sqlite.ts';
import { bundleModule } from '../../src/roster/bundle.ts';
import { hashOfBundle } from '../../src/roster/hash.ts';
import { sandbox, useHosts, type Sandbox } from '../support/arena.ts';
import { hashOf } from '../support/bots.ts';
import { describeWith } from '../support/programs.ts';
import { REDIS, says, startCluster } from '../support/redis.ts';

useHosts();

const movesIn = async (box: Sandbox, run: number) => (await box.records(`--run ${run}`)).map(({ moves }) => moves);
const notesIn = async (box: Sandbox) =>
  new Set((await box.records()).flatMap(({ notes }) => notes!.flatMap(({ note }) => note ?? [])));
const after = (ms: number) => `return new Promise((go) => setTimeout(go, ${ms})).then(() => state.randomMove(rng));`;

describe('an async bot', () => {
  test('plays the games of its synchronous twin, again in a rerun, and leaves nothing behind', async () => {
    const box = sandbox();
    const late = box.bot('late', `setTimeout(() => process.exit(1), 200); ${after(0)}`);
    await box.ok(`run ${late} ${late} greedy --players 3 --games 6 --seed 1`);
    await box.ok('run random random greedy --players 3 --games 6 --seed 1');
    expect(await movesIn(box, 1)).toEqual(await movesIn(box, 2));
    expect(await box.ok('replay 1 --rerun')).toContain('exactly as recorded');
  });

  test('is not charged with what its rival reports meanwhile', async () => {
    const box = sandbox();
    const top =
      'const { port1, port2 } = new MessageChannel(); let tell; port1.onmessage = () => tell({ nodes: 1e9 });';
    const meddler = box.bot('meddler', 'tell = report; port2.postMessage(0);', { top });
    await box.ok(`run ${box.bot('slow', after(2))} ${meddler} --games 2 --nodes 10`);
    const losers = (await box.records()).flatMap(({ seats, forfeits }) => forfeits.map(({ seat }) => seats[seat]));
    expect(losers).not.toContain('slow');
  });

  test('is charged the time that it waits', async () => {
    const box = sandbox();
    const { forfeit } = await box.json(`think ${box.bot('slow', after(120))} --move-time 50`, 1);
    expect(forfeit.reason).toBe('timeout');
    expect((await box.json('think ./slow.ts')).ms).toBeGreaterThan(110);
  });
});

describe('a large file', () => {
  function writeWeighty(box: Sandbox, bytes: number, version = 1) {
    box.write('weights.bin', Buffer.alloc(bytes, 7));
    const choose = `report({ note: [weights.length, weights.at(-1), first, ${version}].join() });`;
    return box.bot('weighty', choose, { top: "import weights from './weights.bin'; const first = weights[0]++;" });
  }

  test('of 100 MB loads within the limits, is stored once, and outlives its file', async () => {
    const box = sandbox();
    await box.ok(`run ${writeWeighty(box, 1e8)} ./weighty.ts --games 2 --notes --memory 300`);
    await box.ok(`run ${writeWeighty(box, 1e8, 2)} random --games 2 --notes`);
    rmSync(box.path('weights.bin'));
    box.usesProcesses = true;
    await box.ok('resume 1 --games 4');
    expect(await notesIn(box)).toEqual(new Set(['100000000,7,7,1', '100000000,7,7,2']));
    expect(statSync(box.path('results/arena.db')).size).toBeLessThan(1.1e8);
  });

  test('counts in the hash, which is the one that the same bot of the first release is given', async () => {
    const box = sandbox();
    const entry = (bytes: number) => {
      box.write('w.bin', Buffer.alloc(bytes, 7));
      return box.path(box.write('bot.js', "export { default } from './w.bin';"));
    };
    const options = { bundle: true, format: 'esm', target: 'node20', minifyWhitespace: true, write: false } as const;
    const [{ text }] = buildSync({
      ...options,
      platform: 'neutral',
      entryPoints: [entry(2e5)],
      loader: { '.bin': 'binary' },
    }).outputFiles;
    const [same, other] = [await bundleModule(entry(2e5)), await bundleModule(entry(2e5 + 1))];
    expect([text.length > 2e5, same.code.length < 1000]).toEqual([true, true]);
    expect([same.hash, other.hash].map((hash) => hash === hashOfBundle({ code: text, sourceMap: '' }))).toEqual([
      true,
      false,
    ]);
  });

  describeWith(REDIS, 'through a queue', (server) => {
    test('reaches a worker that has no files, and so does advice on the way back', async () => {
      const { box, url, startWorker } = await startCluster(server);
      await says(startWorker(), 'ready');
      const wrong = box.bot('wrong', 'report({ depth: 3 });');
      const { stderr } = await box.run(`run ${writeWeighty(box, 3e6)} ${wrong} --games 2 --notes --queue ${url}`);
      expect(await notesIn(box)).toEqual(new Set(['3000000,7,7,1']));
      expect(stderr).toContain('It reports "depth"');
    });
  });
});

describe('a package that cannot be bundled', () => {
  function install(box: Sandbox, name: string, source = name) {
    mkdirSync(box.path('node_modules'), { recursive: true });
    symlinkSync(packagePath(`node_modules/${source}`), box.path(`node_modules/${name}`));
  }

  /** An ONNX model whose output `y` is its input `x`, negated, written out as protocol buffers. */
  function negation() {
    const field = (number: number, ...parts: (number[] | string)[]) => {
      const bytes = parts.flatMap((part) => [...Buffer.from(part as string)]);
      return [8 * number + 2, bytes.length, ...bytes];
    };
    const floats = (number: number, name: string) => field(number, field(1, name), field(2, field(1, [8, 1])));
    const node = field(1, field(1, 'x'), field(2, 'y'), field(4, 'Neg'));
    return Uint8Array.from([
      8,
      8,
      ...field(7, node, field(2, 'g'), floats(11, 'x'), floats(12, 'y')),
      ...field(8, [16, 13]),
    ]);
  }

  test('such as onnxruntime-web runs an imported model, and keeps the bot out of a bundle', async () => {
    const box = sandbox();
    install(box, 'onnxruntime-web');
    box.write('net.onnx', negation());
    const bot = box.write(
      'net.ts',
      `import * as ort from 'onnxruntime-web';
       import { defineBot } from 'triangle-arena';
       import model from './net.onnx';
       let session;
       export default defineBot({ name: 'net', async setup() { session = await ort.InferenceSession.create(model); },
         create: ({ report }) => ({ async choose(state) {
           const { y } = await session.run({ x: new ort.Tensor(Float32Array.of(2), [1]) });
           report({ note: String(y.data[0]) });
           return state.legalMoves()[0];
         } }) });`,
    );
    await box.ok(`run ${bot} random --games 2 --notes --watchdog 100000`);
    expect([await notesIn(box), await box.records('--forfeit')]).toEqual([new Set(['-2']), []]);
  });

  test('such as a native addon is used where it is installed', async () => {
    const box = sandbox();
    install(box, 'better-sqlite3', SQLITE_PACKAGE);
    new Sqlite(box.path('book.db')).exec("CREATE TABLE book AS SELECT 'found' AS word").close();
    const top = "import Sqlite from 'better-sqlite3'; const book = new Sqlite('book.db');";
    const bot = box.bot('bot', "report({ note: book.prepare('SELECT word FROM book').get().word });", { top });
    expect((await box.json(`think ${bot}`)).note).toBe('found');
    expect(await box.refused(`bundle ${bot}`)).toContain('uses "better-sqlite3", which cannot be bundled');
  });

  test('counts by its version, which a stored bot then needs', async () => {
    const box = sandbox();
    const write = (version: string) => box.write('node_modules/words/package.json', JSON.stringify({ version }));
    box.write(
      'node_modules/words/index.js',
      "module.exports = require('fs').readFileSync(__dirname + '/list', 'utf8');",
    );
    box.write('node_modules/words/list', 'hello');
    write('1.0.0');
    const bot = box.bot('bot', 'report({ note: words });', { top: "import words from 'words';" });
    await box.ok(`run ${bot} random --games 2 --notes`);
    expect(await notesIn(box)).toEqual(new Set(['hello']));
    write('2.0.0');
    expect(await hashOf(box, bot)).not.toBe((await box.records())[0].bots[0].hash);
    expect(await box.refused('resume 1 --games 4')).toMatch(/needs "words" 1.0.0.*finds version 2.0.0/);
  });
});

test('whatever the types offer exists inside a bot', async () => {
  const box = sandbox();
  const names = Object.keys(await import('../../src/library/index.ts'));
  const top = `import { ${names.filter((name) => name !== 'defineBot').join()} } from 'triangle-arena';
    import { stateAfter as fromSdk } from 'triangle-arena/sdk'; import { greedy } from 'triangle-arena/bots';`;
  const bot = box.bot('bot', `report({ eval: [${names.join()}, fromSdk, greedy].filter(Boolean).length });`, { top });
  expect((await box.json(`think ${bot}`)).eval).toBe(names.length + 2);
});

test.for(['"many"', '-5'])('a report that is dropped is told once, by a run and by check: nodes %s', async (nodes) => {
  const box = sandbox();
  const bot = box.bot('bot', `report({ evaluation: 1, polcy: [1], policy: [1, 2, 3], nodes: ${nodes} });`);
  const { stderr } = await box.run(`run ${bot} random --games 4 --notes`);
  expect(stderr.match(/(?<=^Warning: Bot "bot": ).*?\./gm)).toEqual([
    'It reports "evaluation", which is dropped.',
    'It reports "polcy", which is dropped.',
    'Its "policy" is dropped unless it is a list with a finite number for each legal move.',
    'Its "nodes" is dropped unless it is a finite number from 0 up.',
  ]);
  expect(await box.ok(`check ${bot} --game duel`)).toContain('Did you mean "policy"?');
});
