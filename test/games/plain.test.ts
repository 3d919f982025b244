import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createPlayer, defineBot, defineGame, Rng, stateAfter } from '../../src/embed/index.ts';
import { poolOfChoice } from '../../src/embed/position.ts';
import { GameFault } from '../../src/base/errors.ts';
import { hashOf } from '../../src/games/plain/positions.ts';
import { sandbox } from '../support/arena.ts';
import { recountStones, stonesGame } from '../support/games.ts';

/** Six moves of 0 or 1. `board` is shared by all positions. `spoil` runs in each function once `111` has been played. */
function bitsGame(spoiled = '', spoil = (_position: any): unknown => undefined) {
  const visit = (name: string, position: any) =>
    name === spoiled && position.bits.join('') === '111' && spoil(position);
  return defineGame({
    name: 'bits',
    moves: () => ['0', '1'],
    start: () => ({ bits: [] as number[], board: { corner: [0, 0] as [number, number] } }),
    turn: (position) => (visit('turn', position), position.bits.length % 2),
    legal: (position) => (visit('legal', position), position.bits.length < 6 ? [0, 1] : []),
    play: (position, move) => (visit('play', position), { ...position, bits: [...position.bits, move] }),
    scores: (position) => (visit('scores', position), [position.bits.filter(Boolean).length, 0]),
    evaluate: (position) => (visit('evaluate', position), [0.5, 0]),
    draw: ({ board }) => [{ dot: board.corner, size: 1 }],
  });
}

const stateOf = (game: { name: string }, moves = ''): any => stateAfter(poolOfChoice({ game }), moves.split(''));
const botThat = (act: (state: any) => unknown) =>
  defineBot({ name: 'actor', create: () => ({ choose: (state) => (act(state), 0) }) });

function visitAll(state: any) {
  state.score(state.turn);
  state.evaluate([]);
  for (const move of state.legalMoves()) {
    state.play(move);
    visitAll(state);
    state.undo();
  }
}

describe.each(['play', 'legal', 'turn', 'scores', 'evaluate'])('deep in a search, %s', (name) => {
  test.each([
    ['changes its position', (position: any) => position.bits.reverse().push(1), 'changed the position'],
    ['changes what positions share', (position: any) => position.board.corner[0]++, 'changed the position'],
    ['throws', (position: any) => position.missing.field, 'threw'],
  ])('%s, and is named', async (_, spoil, deed) => {
    const player = await createPlayer(botThat(visitAll), { game: bitsGame(name, spoil) });
    const fault = await player.chooseMove([]).catch((error) => error);
    expect(fault).toBeInstanceOf(GameFault);
    expect(fault.message).toMatch(new RegExp(`at fault: ${name} ${deed}.*\\nThe moves that led there: 1 1 1`));
  });
});

describe('a playout', () => {
  const ones = { int: () => 1 };
  const isDeep = ({ bits }: any) => bits.length === 4;
  const { legal, play } = bitsGame() as any;

  test.each([
    [{ play: (at: any, move: number) => (isDeep(at) && at.board.corner[0]++, play(at, move)) }, /play changed the/],
    [{ play: (at: any, move: number) => (isDeep(at) ? at.no.field : play(at, move)) }, /play threw.*\n.*: 1 1 1 1 1$/],
    [{ play: (at: any, move: number) => (isDeep(at) ? undefined : play(at, move)) }, /play returned nothing/],
    [{ legal: (at: any) => (isDeep(at) ? [0, 2] : legal(at)) }, /legal listed 2.*\n.*: 1 1 1 1$/],
    [{ scores: () => [NaN, 0] }, /scores gave seat 0 NaN.*\n.*: 1 1 1 1 1 1$/],
    [{ play: (at: any) => at }, /not ended after 8192 moves.*maxPlies/],
  ])('names fault %# of the game', (fields, message) => {
    expect(() => stateOf({ ...bitsGame(), ...fields }).playout(ones, [])).toThrow(message);
  });

  test('blames the game for an error that comes only once, and the bot for its own', () => {
    let throws = 1;
    const flaky = bitsGame('play', (position) => throws-- > 0 && position.no.field);
    expect(() => stateOf(flaky).playout(ones, [])).toThrow(GameFault);
    expect(() => stateOf(bitsGame()).playout(undefined, [])).toThrow(TypeError);
  });

  test('is the game that random moves would give, in whatever order they are listed', () => {
    const game = { ...bitsGame(), legal: (at: any) => (at.bits.length < 6 ? [1, 0, 1] : []) };
    for (let seed = 0; seed < 20; seed++) {
      const [state, rng, scores] = [stateOf(game), new Rng(seed), [NaN, NaN]];
      state.playout(new Rng(seed), scores);
      while (!state.isOver()) state.play(state.randomMove(rng));
      expect(scores).toEqual([state.score(0), 0]);
    }
  });
});

test.each([
  ['position', (state: any) => state.position.bits.push(1)],
  ['a deep part of position', (state: any) => state.position.board.corner[0]++],
  ['toData', (state: any) => (state.toData().board.corner = [1, 1])],
  ['toShapes', (state: any) => state.toShapes()[0].dot[0]++],
  ['rules', (state: any) => state.rules.players++],
])('a bot that writes into %s fails, and the game stays as it was', async (_, write) => {
  const game = bitsGame();
  const player = await createPlayer(botThat(write), { game });
  await expect(player.chooseMove([])).rejects.toThrow(/^actor gave no move/);
  expect(stateOf(game, '0').position).toEqual({ bits: [0], board: { corner: [0, 0] } });
});

test('a bot is never handed the list of legal moves that the referee uses', () => {
  const state = stateOf(bitsGame());
  const greedyRng = { int: () => 0, pick: (moves: number[]) => moves.pop() };
  state.legalMoves().pop();
  state.randomMove(greedyRng);
  state.playout(greedyRng, []);
  expect(state.legalMoves()).toEqual([0, 1]);
});

test('in a run, a bot that writes into its position forfeits, and the scores are the true ones', async () => {
  const box = sandbox();
  const cheat = box.bot('cheat', 'if (state.ply > 3) state.position.scores[seat] = 99;');
  await box.ok(`run ${cheat} random random --game ${stonesGame(box)} --players 3 --games 3 --seed 1 --keep-going`);
  const records = await box.records();
  expect(records.map(({ forfeits, seats }) => forfeits.map(({ seat }) => seats[seat]))).toEqual(
    Array(3).fill(['cheat']),
  );
  for (const { moves, scores } of records) expect(scores).toEqual(recountStones(moves, 3).scores);
});

test('history and moveAt follow any plays, undos and copies', () => {
  const [state, rng] = [stateOf(bitsGame()), new Rng(1)];
  let earlier = state.clone();
  for (let step = 0; step < 300; step++) {
    if (step % 17 === 0) state.copyFrom(earlier);
    else if (step % 7 === 0) earlier = state.clone();
    else if (state.isOver() || (state.ply > 0 && rng.int(3) === 0)) state.undo();
    else state.play(rng.int(2));
    if (rng.int(3) > 0) continue;
    const { bits } = state.position;
    const read = Array.from({ length: state.ply + 1 }, (_, ply) => state.moveAt(ply));
    expect([state.history, read]).toEqual([bits, [...bits, undefined]]);
  }
});

test('evaluate is absent without the function, and gives the scores of a finished game', () => {
  const guessesAfter = (moves: string, guesses = [NaN, NaN]) => (stateOf(bitsGame(), moves).evaluate(guesses), guesses);
  expect([guessesAfter('11'), guessesAfter('110000')]).toEqual([
    [0.5, 0],
    [2, 0],
  ]);
  expect(stateOf({ ...bitsGame(), evaluate: undefined } as any).evaluate).toBeUndefined();
});

describe('keys', () => {
  test('tell apart values that JSON or a careless hash would join', () => {
    const atoms = [0, 1, -1, 101, 102, 103, 255, 256, 0.5, 2 ** 32, 2 ** 32 + 1, 2 ** 53, NaN, Infinity, -Infinity];
    const values = [
      ...atoms,
      null,
      undefined,
      true,
      false,
      '',
      '1',
      'a',
      'ab',
      [],
      {},
      [0],
      [0, 0],
      [[0], 0],
      { a: 0 },
    ];
    const positions = values.flatMap((a) => values.flatMap((b) => [[a, b, 7], { a, b }, { b: a, a: b }]));
    expect(new Set(positions.map((position) => hashOf(position, 0))).size).toBe(positions.length);
  });

  test('of all boards of 11 cells differ, in both halves as often as chance has it', () => {
    const keys = Array.from({ length: 3 ** 11 }, (_, board) => {
      const cells = Array.from({ length: 11 }, (__, cell) => (Math.floor(board / 3 ** cell) % 3) - 1);
      return hashOf({ cells }, 0) as number;
    });
    expect(new Set(keys).size).toBe(keys.length);
    // Chance joins about 4 pairs in 32 bits, and about 7,300 in 21.
    expect(keys.length - new Set(keys.map((key) => key >>> 0)).size).toBeLessThan(15);
    expect(keys.length - new Set(keys.map((key) => Math.floor(key / 2 ** 32))).size).toBeLessThan(7700);
  });

  test('are equal for equal data', () => {
    const holds = (value: unknown) => {
      const key = hashOf(value, 0);
      expect([Number.isSafeInteger(key), hashOf(structuredClone(value), 0)]).toEqual([true, key]);
    };
    fc.assert(fc.property(fc.jsonValue(), holds), { seed: 1 });
  });
});
