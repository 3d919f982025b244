// Searches that know nothing of a game but its State: any number of seats, in any order of turns.
import type { AnyState, Limits, Move, Rng, State } from 'triangle-arena';
import { Budget, budgetFor } from './budget.ts';
import type { Engine, Verdict } from './engine.ts';

/** Nobody knows how many moves are left, so each takes this share of the clock. */
const CLOCK_SHARE = 1 / 20;
/** A playout counts as one node for so many moves, so that long games do not take for ever. */
const PLIES_PER_NODE = 20;
const EXPLORATION = 0.7;
/** About how many nodes a second the tree search makes in a game of plain functions. */
export const PLAIN_NODES_PER_SECOND = 10_000;

/** Whether the kernel knows nothing of the game. */
export function isForeign({ game }: State): boolean {
  return game !== 'duel' && game !== 'trigony';
}

export function plainBudget(state: AnyState, limits: Limits, usualNodes: number): Budget {
  const { timeMs, clockMs, incrementMs } = limits;
  const share = clockMs === null ? null : Math.min(clockMs / 2, CLOCK_SHARE * clockMs + 0.8 * (incrementMs ?? 0));
  return budgetFor(
    state,
    { ...limits, clockMs: null, timeMs: share === null ? timeMs : Math.min(share, timeMs ?? share) },
    usualNodes,
  );
}

function scoresOf(state: State): number[] {
  return Array.from({ length: state.rules.players }, (_, seat) => state.score(seat));
}

function leadOf(scores: readonly number[], seat: number): number {
  return scores[seat] - Math.max(...scores.filter((_, other) => other !== seat));
}

interface TreeNode {
  readonly move: Move;
  /** Who made the move. The sums are that seat's. */
  readonly seat: number;
  readonly children: TreeNode[];
  untried?: Move[];
  visits: number;
  wins: number;
  leads: number;
}

function treeNode(move: Move, seat: number): TreeNode {
  return { move, seat, children: [], visits: 0, wins: 0, leads: 0 };
}

function bestBy(nodes: readonly TreeNode[], value: (node: TreeNode) => number): TreeNode {
  return nodes.reduce((best, node) => (value(node) > value(best) ? node : best));
}

/** UCT with random playouts, in which each seat plays to win. */
export class PlainTreeSearch implements Engine {
  readonly #rng: Rng;

  constructor(rng: Rng) {
    this.#rng = rng;
  }

  think(state: State, budget: Budget, candidates: readonly Move[]): Verdict {
    const root = { ...treeNode(-1, state.turn), untried: candidates.toReversed() };
    const { ply } = state;
    let nodes = 0;
    do {
      const path = this.#descend(state, root);
      while (!state.isOver()) state.play(state.randomMove(this.#rng));
      const scores = scoresOf(state);
      for (const node of path) {
        const lead = leadOf(scores, node.seat);
        node.visits++;
        node.wins += (1 + Math.sign(lead)) / 2;
        node.leads += lead;
      }
      nodes += Math.max(1, (state.ply - ply) / PLIES_PER_NODE);
      while (state.ply > ply) state.undo();
    } while (nodes < budget.nodes && !budget.isLate());
    const { move, visits, leads } = bestBy(root.children, (child) => child.visits + child.wins / child.visits);
    return { move, nodes: Math.min(Math.round(nodes), budget.nodes), eval: leads / visits, proved: false };
  }

  /** Plays down the tree, and one move further. */
  #descend(state: State, root: TreeNode): TreeNode[] {
    const path = [root];
    for (let node = root; !state.isOver() && (node === root || node.visits > 0); path.push(node)) {
      const move = (node.untried ??= this.#rng.shuffle(state.legalMoves())).pop();
      const log = Math.log(node.visits);
      if (move === undefined) {
        node = bestBy(node.children, ({ wins, visits }) => wins / visits + EXPLORATION * Math.sqrt(log / visits));
      } else node.children.push((node = treeNode(move, state.turn)));
      state.play(node.move);
    }
    return path;
  }
}
