import { describe, expect, test } from 'vitest';
import { checkGame } from '../../src/authoring/check-game.ts';
import type { State } from '../../src/games/contract.ts';
import { resolvePool, startOf, stateAfter } from '../../src/games/index.ts';
import { Rng } from '../../src/games/rng.ts';
import { loadGameFile } from '../../src/roster/game.ts';
import { sandbox } from '../support/arena.ts';
import { chaseGame, stonesGame } from '../support/games.ts';

const stays = (count: number) => Array<string>(count).fill('stay');

function chase(form: Parameters<typeof chaseGame>[1], fields: string, rules = {}) {
  const box = sandbox();
  return resolvePool(loadGameFile(box.path(chaseGame(box, form, fields))), rules);
}

test.each(['functions', 'functions that count', 'class'] as const)(
  'the check asks for maxPlies in a chase written as %s, though random games end',
  (form) => {
    const box = sandbox();
    const check = (fields = '') => checkGame({ game: box.path(chaseGame(box, form, fields)) });
    expect(check().findings).toMatchObject([
      { check: 'ending', status: 'failed', detail: expect.stringMatching(/not ended after 8192 moves.*maxPlies/) },
    ]);
    expect(check('maxPlies: 30').passed).toBe(true);
  },
);

test('a run that stalls names maxPlies', async () => {
  const box = sandbox();
  const bot = box.bot('idler', 'return 1;');
  expect(await box.refused(`run ${bot} ${bot} --game ${chaseGame(box, 'functions')} --opening-plies 0`)).toMatch(
    /"chase" is at fault: it has not ended after 8192 moves.*maxPlies/,
  );
});

describe.each(['functions', 'class'] as const)('as %s', (form) => {
  const byRule = 'rules: { rounds: { default: 5, min: 1, max: 4096 } }, maxPlies: (rules) => 2 * rules.rounds';

  test('a game ends at its limit with the scores as they stand, in every way of asking', () => {
    const state: State = stateAfter(chase(form, byRule, { rounds: 2 }), stays(4)).clone();
    expect([state.isOver(), state.legalMoves(), state.generateMoves([]), state.isLegal(1)]).toEqual([
      true,
      [],
      0,
      false,
    ]);
    expect([state.score(0), state.score(1)]).toEqual([0, 1]);
    expect(() => state.play(1)).toThrow('not a legal move');
    state.undo();
    const scores = [NaN, NaN];
    state.playout(new Rng(1), scores);
    expect([scores, state.ply, state.isOver()]).toEqual([[0, 1], 3, false]);
  });

  test('a position with fewer moves left has another key', () => {
    const pool = chase(form, byRule);
    const [start, later, transposed] = [[], stays(2), ['away', 'closer']].map((moves) => stateAfter(pool, moves).key());
    expect([later === start, later === transposed, Number.isSafeInteger(later)]).toEqual([false, true, true]);
  });

  test('the highest limit ends a game too', () => {
    expect(stateAfter(chase(form, byRule, { rounds: 4096 }), stays(8192)).isOver()).toBe(true);
  });

  test('searches prove the result at the limit, and such games are stored, replayed and imported', async () => {
    const box = sandbox();
    const game = `--game ${chaseGame(box, form, 'maxPlies: 12')}`;
    await box.ok(`run alphabeta alphabeta:depth=12 ${game} --opening-plies 0 --games 2 --seed 1`);
    const records = await box.records();
    expect(records.map(({ moves, scores }) => [moves.length, scores])).toEqual(Array(2).fill([12, [0, 1]]));
    expect(await box.ok(`think alphabeta ${game}`)).toContain('proved');
    await box.ok('replay 1');
    await box.ok('export --out all.jsonl');
    await box.ok(`import all.jsonl --db other.db ${game}`);
    box.write('long.jsonl', JSON.stringify({ ...records[0], moves: stays(13) }));
    expect(await box.refused(`import long.jsonl --db other.db ${game}`)).toContain('after the end of the game');
  });
});

test('a class keeps its own members under a limit', () => {
  const state = stateAfter(chase('class', 'maxPlies: 9'), ['away']) as any;
  const guesses: number[] = [];
  state.evaluate(guesses);
  expect([state.gap(), state.lastName, guesses, state.features]).toEqual([5, '2', [0.25, 0.75], undefined]);
});

test.each([
  ['0', 'maxPlies is 0, and must be a whole number from 1 to 8192'],
  ['8193', 'maxPlies is 8193'],
  ['"50"', 'maxPlies is "50"'],
  ['(rules) => rules.length', 'maxPlies is undefined'],
  ['(rules) => rules.board.size', 'maxPlies threw'],
])('maxPlies: %s is refused', (value, message) => {
  const box = sandbox();
  const game = loadGameFile(box.path(stonesGame(box, { fields: `maxPlies: ${value}` })));
  expect(() => startOf(resolvePool(game))).toThrow(message);
});
