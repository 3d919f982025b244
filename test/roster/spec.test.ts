import { expect, test } from 'vitest';
import { Rng } from '../../src/games/rng.ts';
import { bundleModule } from '../../src/roster/bundle.ts';
import { entrantsOf, withDistinctLabels } from '../../src/roster/entrants.ts';
import { splitCommand } from '../../src/roster/programs/command.ts';
import { parseSpec } from '../../src/roster/spec.ts';
import { checkParamSpecs, resolveParams } from '../../src/sdk/params.ts';
import { sandbox } from '../support/arena.ts';

test.each([
  ['mcts', { kind: 'name', source: 'mcts', params: {} }],
  ['mcts@3fa9c1: a = 1, b=2,', { kind: 'name', source: 'mcts', version: '3fa9c1', params: { a: '1', b: '2' } }],
  ['mcts:name=quick, really,a=1', { label: 'quick, really', params: { a: '1' } }],
  ['greedy:name=copy.ts', { kind: 'name', source: 'greedy', label: 'copy.ts' }],
  ['./bots/mcts.ts@origin/main~1:a=1', { kind: 'module', source: './bots/mcts.ts', version: 'origin/main~1' }],
  [
    'C:\\my@work\\chart.js\\bot.mjs:a=1',
    { kind: 'module', source: 'C:\\my@work\\chart.js\\bot.mjs', params: { a: '1' } },
  ],
  ['./bot.yaml:weights=a.json', { kind: 'manifest', source: './bot.yaml', params: { weights: 'a.json' } }],
  ['exec:python3 bot.py a:b=c', { kind: 'command', source: 'python3 bot.py a:b=c', params: {} }],
])('the spec %s', (text, parts) => {
  expect(parseSpec(text)).toMatchObject(parts);
});

function entrants(text: string, params = {}) {
  const version: any = { name: 'bot', code: { hash: 'h' }, profile: { params } };
  return entrantsOf(parseSpec(text), version).map(({ label, params: values, limits }) => [label, values, limits]);
}

test('limits are swept like parameters, and a parameter of the same name stays one', () => {
  expect(entrants('bot:a=2,limit.clock=1+0.1/2', { a: { default: 1 } })).toEqual([
    ['bot:a=2,limit.clock=1+0.1', { a: 2 }, { clockMs: 1000, incrementMs: 100 }],
    ['bot:a=2,limit.clock=2+0', { a: 2 }, { clockMs: 2000, incrementMs: 0 }],
  ]);
  expect(entrants('bot:limit.nodes=2', { 'limit.nodes': { default: 1 } })).toEqual([
    ['bot:limit.nodes=2', { 'limit.nodes': 2 }, undefined],
  ]);
});

test.each([
  ['limit.node=5', 'Did you mean "limit.nodes"?'],
  ['limit.nodes=0', '"limit.nodes" must be a whole number from 1'],
  ['limit.move-time=1.5', '"limit.move-time" must be a whole number'],
  ['limit.clock=0+1', 'SECONDS+SECONDS'],
  ['limit.move-time=5,limit.moveTime=6', 'given twice'],
])('the limit %s is refused', (limit, message) => {
  expect(() => entrants(`bot:${limit}`)).toThrow(message);
});

test('a command is split at spaces outside quotes, and nothing is expanded', () => {
  expect(splitCommand(`"my tools/run" 'a b' c\\ d $HOME *.py "x|y"`)).toEqual([
    'my tools/run',
    'a b',
    'c d',
    '$HOME',
    '*.py',
    'x|y',
  ]);
});

test('a command keeps its backslashes, and one that is ambiguous is refused', () => {
  expect(splitCommand('py bots\\bot.py "C:\\my bots\\a" ${ ""')).toEqual([
    'py',
    'bots\\bot.py',
    'C:\\my bots\\a',
    '${',
    '',
  ]);
  expect(() => splitCommand('py "bot.py')).toThrow('The quote " is never closed');
  expect(() => splitCommand("py bob's.py")).toThrow("The quote ' is never closed");
});

test('labels are made distinct without taking one that is wanted', () => {
  const labels = withDistinctLabels(['a', 'a', 'a#2', 'a'].map((label) => ({ label })));
  expect(labels.map(({ label }) => label)).toEqual(['a', 'a#3', 'a#2', 'a#4']);
});

test('parameters are read, checked and sorted', () => {
  const specs = {
    z: { default: 1, integer: true },
    on: { default: false },
    mode: { default: 'a', choices: ['a', 'b'] },
  };
  expect(JSON.stringify(resolveParams(specs, { z: '1e3', on: 'Yes' }))).toBe('{"mode":"a","on":true,"z":1000}');
  expect(() => resolveParams(specs, { z: '1.5' })).toThrow('"z" must be a whole number');
  expect(() => resolveParams(specs, { mode: 'c' })).toThrow('one of a, b');
  expect(() => checkParamSpecs({ depth: 3 } as any)).toThrow('needs a default');
  expect(() => checkParamSpecs({ rate: { default: 1, log: true } })).toThrow('min above 0');
});

test('a hash survives a move and a comment, but not an edit of an import', async () => {
  const box = sandbox();
  const hashIn = async (folder: string, helper: string) => {
    box.write(`${folder}/lib/helper.ts`, helper);
    return (await bundleModule(box.path(box.write(`${folder}/bot.ts`, "export { x as default } from './lib/helper';"))))
      .hash;
  };
  const original = await hashIn('here', 'export const x = 1;');
  expect(await hashIn('else/where', '// why\nexport const x: number =\n  1;')).toBe(original);
  expect(await hashIn('here', 'export const x = 2;')).not.toBe(original);
});

test('random numbers stay what stored runs were played with', () => {
  const firstOf = (rng: Rng) => [rng.bits(), rng.int(1000)];
  expect([new Rng(0), new Rng(1, 2, 3), new Rng(2 ** 53 - 1)].map(firstOf)).toMatchInlineSnapshot(`
    [
      [
        -166211879,
        759,
      ],
      [
        296062632,
        746,
      ],
      [
        1826396323,
        163,
      ],
    ]
  `);
});
