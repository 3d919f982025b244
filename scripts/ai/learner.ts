import { defineBot, type Move, type Rng } from 'triangle-arena';
import { budgetFor } from '../../bots/lib/budget.ts';
import { LearnedSearch, type LearnedSettings } from '../../bots/lib/learned-search.ts';
import wasm from '../../bots/lib/learned.wasm';

/** It plays for the margin, which is what the network estimates, and looks at more moves than a player would. */
const SETTINGS: LearnedSettings = {
  exploration: 1,
  temperature: 0.6,
  softness: 1.25,
  caution: 0.1,
  spread: 1,
  expandAt: 1,
  breadth: 24,
};
/** A search meets many positions that follow a bad move, so the games need them too. */
const RANDOM_MOVES = 0.02;
/** Otherwise a move is as likely as this power of its share of the search. */
const SHARPNESS = 3;

function draw(moves: readonly Move[], shares: readonly number[], rng: Rng): Move | undefined {
  const odds = shares.map((share) => share ** SHARPNESS);
  let left = rng.float() * odds.reduce((sum, each) => sum + each);
  return moves.find((_, index) => (left -= odds[index]) < 0);
}

/** The bot that plays Trigony's training games. */
export function learner(weights: Uint8Array): unknown {
  let search: LearnedSearch;
  return defineBot({
    name: 'learner',
    games: ['trigony'],
    async setup() {
      search = await LearnedSearch.load(wasm, weights);
    },
    create({ rng, report }) {
      search.begin(SETTINGS);
      return {
        choose(state, limits) {
          const { move, policy } = search.think(state, budgetFor(state, limits, 1), rng);
          report({ policy });
          const moves = state.legalMoves();
          const shares = rng.float() < RANDOM_MOVES ? moves.map((each) => Number(each !== state.passMove)) : policy;
          return move === state.passMove ? move : (draw(moves, shares, rng) ?? move);
        },
      };
    },
  });
}
