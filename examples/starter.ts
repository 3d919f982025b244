import { defineBot } from 'triangle-arena';

export default defineBot({
  name: 'starter',
  params: {
    caution: { default: 0.9, min: 0, max: 2, description: "The weight of the next seat's best reply" },
  },
  // Runs once a game: keep whatever must last from move to move in here.
  create({ params, rng, report }) {
    return {
      choose(state) {
        // Shuffled with the seeded rng, so that ties vary and games still repeat.
        const moves = rng.shuffle(state.legalMoves());
        let best = { move: moves[0], value: -Infinity };
        for (const move of moves) {
          const [gain, seat] = [state.gain(move), state.turn];
          state.play(move);
          const bestReply = Math.max(0, ...state.legalMoves().map((reply) => state.gain(reply)));
          // In some games a seat moves twice running, and then the next move is its own.
          const value = gain + (state.turn === seat ? 1 : -params.caution) * bestReply;
          state.undo();
          if (value > best.value) best = { move, value };
        }
        report({ nodes: moves.length, eval: best.value });
        return best.move;
      },
    };
  },
});
