// The classic searches for three or four seats, to measure the built-in tree search against.
import { defineBot, type DuelState, type Move } from 'triangle-arena';

/** The moves that gain most, since the rest seldom matter and depth does. */
function bestGaining(state: DuelState, width: number): Move[] {
  return state
    .legalMoves()
    .sort((one, other) => state.gain(other) - state.gain(one))
    .slice(0, width);
}

function after<T>(state: DuelState, move: Move, look: () => T): T {
  state.play(move);
  const seen = look();
  state.undo();
  return seen;
}

function leadOf(scores: readonly number[], seat: number): number {
  return scores[seat] - Math.max(...scores.toSpliced(seat, 1));
}

/** Every seat plays for its own lead. Returns the scores at the horizon. */
function maxN(state: DuelState, depth: number, width: number, isLate: () => boolean): number[] {
  if (depth === 0 || state.isOver() || isLate())
    return Array.from({ length: state.rules.players }, (_, seat) => state.score(seat));
  return bestGaining(state, width)
    .map((move) => after(state, move, () => maxN(state, depth - 1, width, isLate)))
    .reduce((best, scores) => (leadOf(scores, state.turn) > leadOf(best, state.turn) ? scores : best));
}

/** Only one rival replies to each move. As all seats have the same moves, that is two-player alpha-beta. */
function bestReply(state: DuelState, depth: number, alpha: number, beta: number, isLate: () => boolean): number {
  if (depth === 0 || state.isOver() || isLate()) return 0;
  let best = -Infinity;
  for (const move of bestGaining(state, Infinity)) {
    const gain = state.gain(move);
    const floor = Math.max(alpha, best);
    best = Math.max(
      best,
      gain - after(state, move, () => bestReply(state, depth - 1, gain - beta, gain - floor, isLate)),
    );
    if (best >= beta) break;
  }
  return best;
}

export default defineBot({
  name: 'rival',
  games: ['duel'],
  params: {
    search: { default: 'max-n', choices: ['max-n', 'best-reply'] },
    width: { default: 4, min: 1, max: 48, integer: true },
  },
  create: ({ params, rng, seat }) => ({
    choose(state, { timeMs }) {
      const deadline = performance.now() + (timeMs ?? 20);
      const isLate = (): boolean => performance.now() > deadline;
      const moves = rng.shuffle(state.legalMoves());
      const valueOf = (move: Move, depth: number): number =>
        params.search === 'max-n'
          ? leadOf(
              after(state, move, () => maxN(state, depth, params.width, isLate)),
              seat,
            )
          : state.gain(move) - after(state, move, () => bestReply(state, depth, -Infinity, Infinity, isLate));
      let chosen = moves[0];
      for (let depth = 0; depth < moves.length; depth++) {
        const values = moves.map((move) => valueOf(move, depth));
        if (depth > 0 && isLate()) break;
        chosen = moves[values.indexOf(Math.max(...values))];
      }
      return chosen;
    },
  }),
});
