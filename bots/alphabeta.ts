import { defineBot, type AnyState } from 'triangle-arena';
import { budgetFor } from './lib/budget.ts';

function margin(state: AnyState, seat: number): number {
  let rival = -Infinity;
  for (let other = 0; other < state.rules.players; other++)
    if (other !== seat) rival = Math.max(rival, state.score(other));
  return state.score(seat) - rival;
}

function byGain(state: AnyState, moves: number[]): number[] {
  return moves.sort((one, other) => state.gain(other) - state.gain(one));
}

export default defineBot({
  name: 'alphabeta',
  description: 'Iterative-deepening alpha-beta search.',
  params: { depth: { default: 48, min: 1, max: 48, integer: true, description: 'The most plies to look ahead.' } },
  create: ({ params, rng, report }) => ({
    choose(state, limits) {
      const budget = budgetFor(state, limits, 20_000);
      const seat = state.turn;
      let nodes = 0;
      let stopped = false;
      function search(depth: number, alpha: number, beta: number): number {
        if (depth === 0 || state.isOver()) return margin(state, seat);
        stopped ||= nodes >= budget.nodes || budget.isLate();
        if (stopped) return 0;
        nodes++;
        const ours = state.turn === seat;
        for (const move of byGain(state, state.legalMoves())) {
          state.play(move);
          const value = search(depth - 1, alpha, beta);
          state.undo();
          if (ours) alpha = Math.max(alpha, value);
          else beta = Math.min(beta, value);
          if (alpha >= beta || stopped) break;
        }
        return ours ? alpha : beta;
      }
      const moves = byGain(state, rng.shuffle(state.legalMoves()));
      let expected = 0;
      for (let depth = 1; depth <= params.depth && !stopped; depth++) {
        let best = -Infinity;
        for (let index = 0; index < moves.length; index++) {
          state.play(moves[index]);
          const value = search(depth - 1, best, Infinity);
          state.undo();
          if (stopped) break;
          if (value <= best) continue;
          expected = best = value;
          moves.unshift(...moves.splice(index, 1));
        }
      }
      report({ nodes, eval: expected });
      return moves[0];
    },
  }),
});
