import { defineBot } from 'triangle-arena';
import { budgetFor } from './lib/budget.ts';

interface Node {
  readonly move: number;
  readonly mover: number;
  readonly children: Node[];
  untried?: number[];
  visits: number;
  wins: number;
  margin: number;
}

const leaf = (move: number, mover: number): Node => ({ move, mover, children: [], visits: 0, wins: 0, margin: 0 });

function bestChild({ children }: Node, worth: (child: Node) => number): Node {
  return children.reduce((best, child) => (worth(child) > worth(best) ? child : best));
}

export default defineBot({
  name: 'mcts',
  description: 'Monte Carlo tree search.',
  params: {
    playouts: { default: 2000, min: 1, max: 1_000_000, integer: true, log: true, description: 'Playouts a move.' },
  },
  create: ({ params, rng, report }) => ({
    choose(state, limits) {
      const budget = budgetFor(state, limits, params.playouts);
      const root = leaf(-1, -1);
      const scores = Array<number>(state.rules.players).fill(0);
      do {
        const path: Node[] = [];
        for (let node = root; !state.isOver() && (node === root || node.visits > 0);) {
          node.untried ??= rng.shuffle(state.legalMoves()).sort((one, other) => state.gain(one) - state.gain(other));
          const move = node.untried.pop();
          if (move !== undefined) node.children.push(leaf(move, state.turn));
          const log = Math.log(node.visits + 1);
          node = bestChild(node, ({ wins, visits }) => (visits ? wins / visits + 0.7 * Math.sqrt(log / visits) : 9));
          path.push(node);
          state.play(node.move);
        }
        state.playout(rng, scores);
        root.visits++;
        for (const node of path) {
          const margin = scores[node.mover] - Math.max(...scores.toSpliced(node.mover, 1));
          node.visits++;
          node.wins += (Math.sign(margin) + 1) / 2;
          node.margin += margin;
          state.undo();
        }
      } while (root.visits < budget.nodes && !budget.isLate());
      const best = bestChild(root, ({ visits, wins }) => visits + wins / (visits + 1));
      report({ nodes: root.visits, eval: best.margin / best.visits });
      return best.move;
    },
  }),
});
