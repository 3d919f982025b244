import { rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sandbox, type Sandbox } from '../support/arena.ts';
import { againstHead, hashOf, shellProgram } from '../support/bots.ts';
import { commitAll, git } from '../support/git.ts';

const SPARED = { verdict: 'pass', summary: expect.stringContaining('same code') };

function writePython(box: Sandbox, pick: string) {
  box.write('bot/helper.py', `def pick(request):\n    return ${pick}(zip(request["gains"], request["legal"]))[1]\n`);
  box.write(
    'bot/bot.py',
    'import json, sys, helper\nfor line in sys.stdin:\n    print(json.dumps({"move": helper.pick(json.loads(line))}), flush=True)\n',
  );
  return box.write('bot/bot.yaml', 'command: python3 bot.py\nextras: gains');
}

describe("a program's identity", () => {
  test('covers a helper that it imports, so a ruined one fails and is rated apart', async () => {
    const box = sandbox();
    const bot = writePython(box, 'max');
    commitAll(box.folder);
    writePython(box, 'min');
    expect(await againstHead(box, bot, 1)).toMatchObject({ verdict: 'fail' });
    expect((await box.json('ratings')).pools[0].ratings).toHaveLength(2);
  });

  test('has the defaults of its parameters, so that a commit names the bot that it held', async () => {
    const box = sandbox();
    shellProgram(box);
    const commits: string[] = [];
    for (const depth of [1, 2]) {
      box.write('bot.yaml', `command: sh bot.sh\nparams: { depth: { default: ${depth} } }`);
      commitAll(box.folder);
      commits.push(git(box.folder, 'rev-parse', 'HEAD').trim());
      await box.ok('run bot.yaml random --games 2');
    }
    await box.ok(`run bot@${commits[0].slice(0, 8)} random --games 2`);
    expect((await box.records('--run 3'))[0].bots[0].params).toEqual({ depth: 1 });
  });

  test("at a revision is refused when its manifest has the full path of today's file", async () => {
    const box = sandbox();
    shellProgram(box);
    box.write('bot.yaml', `command: sh ${box.path('bot.sh')}`);
    commitAll(box.folder);
    expect(await box.refused('think bot.yaml@HEAD')).toContain("which is today's");
  });

  test.for(['results', 'mood.txt'])(
    'does not spare the games after a change that it does not cover, with %s ignored',
    async (ignored) => {
      const box = sandbox();
      shellProgram(box, { top: 'mood=$(cat mood.txt)', body: '[ "$mood" != bad ] || move=none' });
      box.write('mood.txt', 'good\n');
      box.write('.gitignore', ignored);
      const bot = box.write('bot.yaml', 'command: sh bot.sh');
      commitAll(box.folder);
      box.write('mood.txt', 'bad\n');
      expect(await againstHead(box, bot, 1)).toMatchObject({ verdict: 'fail' });
    },
  );

  test('has the sources that git sees and the listed files, and check shows them', async () => {
    const box = sandbox();
    shellProgram(box);
    const files = 'lib/a.h ignored.py notes.txt data/1.bin data/skip.bin nets/deep/n.bin target/made.rs';
    for (const file of files.split(' ')) box.write(file, '');
    box.write('.gitignore', 'ignored.py');
    box.write('bot.yaml', 'command: sh bot.sh\nfiles: [data/*.bin, nets, "!data/skip.bin"]');
    git(box.folder, 'init');
    const covered = ['bot.sh', 'data/1.bin', 'lib/a.h', 'nets/deep/n.bin'];
    expect((await box.json('check bot.yaml --game duel')).files).toEqual(covered);
    expect(await box.ok('check bot.yaml --game duel')).toContain(covered.join('\n  '));
  });

  test('covers the neighbours of a script without a manifest, and outlives a move and a run', async () => {
    const box = sandbox();
    const [here, there] = ['a', 'b'].map((folder) => {
      box.write(`${folder}/lib.sh`, '');
      return shellProgram(box, { file: `${folder}/bot.sh`, end: `echo $$ > saved.txt` });
    });
    const [first, moved] = [await hashOf(box, here), await hashOf(box, there)];
    box.write('a/lib.sh', '# edited');
    expect(moved).toBe(first);
    expect(await hashOf(box, here)).not.toBe(first);
  });
});

describe("a module's hash", () => {
  function writeModule(box: Sandbox, folder: string, { file = 'bot', helper = 'helper', value = 1 } = {}) {
    box.write(`${folder}/${helper}.cjs`, `exports.value = ${value};`);
    box.write(`${folder}/${helper}-data.ts`, 'export default [2];');
    return box.write(
      `${folder}/${file}.js`,
      `import { defineBot } from 'triangle-arena'; import lib from './${helper}.cjs'; import data from './${helper}-data.ts';
       export default defineBot({ create: () => ({ choose: (state) => state.legalMoves()[lib.value % data[0]] }) });`,
    );
  }

  test("does not depend on its package's type, or on the names and places of its files", async () => {
    const box = sandbox();
    box.write('typed/package.json', '{"type":"module"}');
    const specs = [
      writeModule(box, 'plain'),
      writeModule(box, 'typed'),
      writeModule(box, 'renamed', { file: 'other' }),
      writeModule(box, 'moved', { helper: 'deep/er/tool' }),
      writeModule(box, 'edited', { value: 2 }),
    ];
    const hashes = await Promise.all(specs.map((spec) => hashOf(box, spec)));
    expect(hashes.map((hash) => hash === hashes[0])).toEqual([true, true, true, true, false]);
  });

  test.for(['\n', '\r\n'])(
    'is the same at a revision under core.autocrlf, with %j in the working tree',
    async (end) => {
      const box = sandbox();
      box.write('words.txt', `a${end}b${end}`);
      const bot = box.bot('bot', 'log(words);', { top: 'import words from "./words.txt";' });
      git(box.folder, 'init');
      git(box.folder, 'config', 'core.autocrlf', 'true');
      commitAll(box.folder);
      expect(await hashOf(box, `${bot}@HEAD`)).toBe(await hashOf(box, bot));
    },
  );
});

describe('the code that was asked for', () => {
  test('is the one that a committed link led to', async () => {
    const box = sandbox();
    const [one, two] = [box.bot('one', 'log(1);'), box.bot('two', 'log(2);')];
    symlinkSync(one, box.path('cur.ts'));
    commitAll(box.folder);
    rmSync(box.path('cur.ts'));
    symlinkSync(two, box.path('cur.ts'));
    expect(await hashOf(box, './cur.ts@HEAD')).toBe(await hashOf(box, one));
  });

  test('is at the revision as it was typed in a suite, however much that looks like a number', async () => {
    const box = sandbox();
    for (const tag of ['1.1', '123456', '1.10']) {
      box.bot('bot', tag === '1.10' ? '' : `throw new Error('${tag}');`);
      commitAll(box.folder);
      git(box.folder, 'tag', tag);
    }
    git(box.folder, 'tag', '0123456');
    box.write('regress.yaml', 'bot: ./bot.ts\nkind: strength\nchecks:\n  - revision: 1.10\n  - revision: 0123456');
    const { checks } = await box.json('regress');
    expect(checks).toMatchObject([SPARED, SPARED]);
  });

  test('gets the words, variables and choices of its manifest as they were typed', async () => {
    const box = sandbox();
    shellProgram(box, { body: 'echo "$1 $LEVEL $FLAG ${line#*params}" > told.txt' });
    const params = 'params:\n  net: { default: 1.10, choices: [1.1, 1.10] }\n  depth: { default: 1e1 }';
    box.write('bot.yaml', `name: 007\ncommand: [sh, bot.sh, 0.50]\nenv: { LEVEL: 010, FLAG: True }\n${params}`);
    await box.ok('run bot.yaml random --games 2');
    expect(box.read('told.txt')).toContain('0.50 010 True ":{"depth":10,"net":"1.10"}');
    expect((await box.records())[0].seats).toContain('007');
  });
});
