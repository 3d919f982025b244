// The conformance suite: what every game must do, whether it is plain functions or a State class.
import { GameFault } from '../base/errors.ts';
import { GAME_LIMITS, type Move, type State } from '../games/contract.ts';
import { ENDLESS, gameFault } from '../games/fault.ts';
import { scoresOf } from '../games/features.ts';
import { playOut } from '../games/from-definition.ts';
import { gameOf, notationOf, poolKey, profileOfGame, resolvePool, startOf, type Pool } from '../games/index.ts';
import { problemOfGuesses } from '../games/plain/checks.ts';
import { PlainState } from '../games/plain/state.ts';
import { demandRepeatable, factsOf } from '../games/repeatable.ts';
import { Rng } from '../games/rng.ts';
import { poolFrom } from '../options/pool.ts';
import { guardsFrom, seedFrom } from '../options/settings.ts';
import { withGame } from '../roster/game.ts';
import { findingsIn, type CheckOptions, type Finding } from './check.ts';

export interface GameReport {
  readonly game: string;
  readonly passed: boolean;
  readonly findings: readonly Finding[];
}

/** A pool gets this many random games, or as many as hold so many moves: fewer at the extremes of the rules. */
const EFFORT = { games: 200, plies: 2000, extremePlies: 200 };

/** Gets a finished game, which it may change, and throws a GameFault for what it finds. */
type Trial = (game: State, pool: Pool, rng: Rng) => void;

function demand(holds: boolean, state: State, problem: string): void {
  if (!holds) throw gameFault(state.game, problem, notationOf(state));
}

/** Calls `visit` on each position of the game, from the start, in a state of its own. */
function replay(game: State, pool: Pool, visit: (state: State) => void): State {
  const state = startOf(pool);
  for (const move of game.history) {
    visit(state);
    state.play(move);
  }
  visit(state);
  return state;
}

/**
 * Plays as bots do that would rather not end the game: they avoid its last move, and repeat their choice where a
 * position returns. Random moves end a chase sooner or later, so they would not show that it needs `maxPlies`.
 */
function stall(state: State, rng: Rng): void {
  const choices = new Map<number, Move>();
  // A position that holds a counter never returns, so half of these games have favourite moves instead.
  const likings = rng.int(2) === 0 ? undefined : Array.from({ length: state.moveRange }, () => rng.float());
  while (!state.isOver()) {
    demand(state.ply < GAME_LIMITS.plies, state, ENDLESS);
    const [key, moves] = [state.key(), rng.shuffle(state.legalMoves())];
    if (likings) moves.sort((one, other) => likings[other] - likings[one]);
    for (const move of moves.includes(choices.get(key) ?? -1) ? [choices.get(key)!] : moves) {
      if (state.isOver()) state.undo();
      choices.set(key, move);
      state.play(move);
      if (!state.isOver()) break;
    }
  }
}

const TRIALS: Readonly<Record<string, [trial: Trial, success: string]>> = {
  repeatable: [(game, pool) => demandRepeatable(game, startOf(pool)), 'The same moves give the same positions.'],
  rules: [
    (game, pool) =>
      replay(game, pool, (state) => {
        const { turn, rules, moveRange } = state;
        demand(Number.isInteger(turn) && turn >= 0 && turn < rules.players, state, `there is no seat ${turn} to move.`);
        demand(
          state.legalMoves().every((move) => move < moveRange && state.isLegal(move)),
          state,
          'it lists a move that is not legal.',
        );
        demand(
          state.isOver() === (state.legalMoves().length === 0),
          state,
          'a game is over exactly when no move is legal.',
        );
        demand(
          scoresOf(state).every((score) => Number.isInteger(score) && Math.abs(score) <= GAME_LIMITS.score),
          state,
          'a score is no whole number within the limit.',
        );
      }),
    'Its seats, moves and scores exist.',
  ],
  ending: [(_, pool, rng) => stall(startOf(pool), rng), 'Games end, even between players who stall.'],
  undo: [
    (game, pool) =>
      replay(game, pool, (state) => {
        if (state.isOver()) return;
        const [before, move, copy] = [factsOf(state), game.moveAt(state.ply), state.clone()];
        const expected = state.score(state.turn) + state.gain(move);
        copy.play(move);
        demand(copy.score(state.turn) === expected, copy, 'the last move earned more or less than its gain.');
        demand(factsOf(state) === before, state, 'a move on a clone changed the original.');
        copy.undo();
        demand(factsOf(copy) === before, state, `undoing ${state.formatMove(move)} does not restore the position.`);
      }),
    'Clones are independent, and undo restores a position.',
  ],
  notation: [
    (game) => {
      const lost = game.history.find((move) => game.parseMove(game.formatMove(move)) !== move);
      demand(lost === undefined, game, `the notation of move ${lost} reads as another move.`);
    },
    'Moves read as they are written.',
  ],
  symmetries: [
    (game, pool) => {
      for (const [index, images] of gameOf(pool).symmetries(pool.rules).entries()) {
        const image = startOf(pool);
        for (const move of game.history) {
          demand(
            image.isLegal(images[move]),
            image,
            `symmetry ${index} turns a legal move into ${image.formatMove(images[move])}, which is not legal.`,
          );
          image.play(images[move]);
        }
        demand(
          scoresOf(image).join() === scoresOf(game).join(),
          image,
          `symmetry ${index} changes the scores of a game.`,
        );
      }
    },
    'Each image of a game is legal, and has its scores.',
  ],
  evaluate: [
    (game, pool) =>
      replay(game, pool, (state) => {
        if (!state.evaluate || state.isOver()) return;
        const [before, guesses] = [factsOf(state), [] as number[]];
        state.evaluate(guesses);
        const problem = problemOfGuesses(guesses, state);
        demand(problem === undefined, state, `evaluate ${problem}.`);
        demand(factsOf(state) === before, state, 'evaluate changed the position.');
      }),
    'Every position has a guess for each seat.',
  ],
  board: [
    (game, pool) => replay(game, pool, (state) => [state.toText(), state instanceof PlainState && state.toShapes()]),
    'Every position can be shown.',
  ],
};

function checkPool(pool: Pool, seed: number, watchdogMs: number, mostPlies: number): Finding[] {
  const finding = findingsIn(pool);
  let [check, games] = ['rules', 0];
  try {
    for (let plies = 0; games < EFFORT.games && plies < mostPlies; games++) {
      check = 'rules';
      const rng = new Rng(seed, games);
      const game = withGame(pool, watchdogMs, () => playOut(startOf(pool), rng));
      plies += game.ply;
      for (check of Object.keys(TRIALS)) withGame(pool, watchdogMs, () => TRIALS[check][0](game, pool, rng));
    }
  } catch (error) {
    if (!(error instanceof GameFault)) throw error;
    return [finding(check, 'failed', error.message)];
  }
  const tried = Object.entries(TRIALS).filter(
    ([name]) => name !== 'evaluate' || (startOf(pool) as State).evaluate !== undefined,
  );
  return tried.map(([name, [, success]]) => finding(name, 'ok', success));
}

/** Each rule at both its ends, while the others keep their defaults. */
function extremesOf(pool: Pool): Pool[] {
  const pools = Object.entries(profileOfGame(pool).ruleRanges).flatMap(([rule, { min, max }]) =>
    [min, max].map((value) => resolvePool(pool, { [rule]: value })),
  );
  return [...new Map(pools.map((each) => [poolKey(each), each])).values()].filter(
    (each) => poolKey(each) !== poolKey(pool),
  );
}

/** Vets a game under the rules that the options give, or else under its defaults and its extremes. */
export function checkGame(options: CheckOptions): GameReport {
  const pool = poolFrom(options);
  const [seed, { watchdogMs }] = [seedFrom(options.seed ?? 1), guardsFrom(options)];
  const findings = checkPool(pool, seed, watchdogMs, EFFORT.plies);
  const isGiven = [options.players, options.size, options.rule].some((value) => value !== undefined);
  for (const extreme of isGiven || findings[0].status === 'failed' ? [] : extremesOf(pool)) {
    const [first] = checkPool(extreme, seed, watchdogMs, EFFORT.extremePlies);
    findings.push(first.status === 'failed' ? first : { ...first, check: 'all', detail: 'The same holds.' });
  }
  return { game: pool.game, passed: findings.every(({ status }) => status !== 'failed'), findings };
}
