import { defineBot } from 'triangle-arena';
import bytes from './weights.bin';

const [EDGES, TRIANGLES, HIDDEN] = [90, 54, 192];

// In the order that train.py writes them.
const weights = new Float32Array(bytes.buffer);
const FIRST_BIAS = (EDGES + 3 * TRIANGLES) * HIDDEN;
const SECOND = FIRST_BIAS + HIDDEN;
const SECOND_BIAS = SECOND + HIDDEN;

/** How many points the mover will still gain on the opponent. */
function outlookOf(features: readonly number[]): number {
  const hidden = weights.slice(FIRST_BIAS, SECOND);
  for (let at = 0; at < EDGES + TRIANGLES; at++) {
    if (features[at] === 0) continue;
    // An edge has one input, and a triangle has one for each number of sides.
    const input = at + (features[at] - 1) * TRIANGLES;
    for (let unit = 0; unit < HIDDEN; unit++) hidden[unit] += weights[input * HIDDEN + unit];
  }
  return hidden.reduce((sum, value, unit) => sum + Math.max(0, value) * weights[SECOND + unit], weights[SECOND_BIAS]);
}

export default defineBot({
  name: 'learned',
  description: 'Looks one move ahead in two-player Triangle Duel, and asks a network about the rest.',
  games: ['duel'],
  create: () => ({
    choose(state) {
      const moves = state.legalMoves();
      const values = moves.map((move) => {
        const gain = state.gain(move);
        state.play(move);
        const opponentsOutlook = state.isOver() ? 0 : outlookOf(state.features());
        state.undo();
        return gain - opponentsOutlook;
      });
      return moves[values.indexOf(Math.max(...values))];
    },
  }),
});
