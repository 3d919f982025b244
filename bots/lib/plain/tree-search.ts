// Monte Carlo tree search for any State, with the proofs of Winands, Björnsson and Saito's MCTS-Solver.
import type { Move, Rng, State } from 'triangle-arena';
import type { Budget } from '../budget.ts';
import type { Engine, Verdict } from '../engine.ts';
import { guessScores, leadIn, readScores } from './leads.ts';

const EXPLORATION = 0.7;
/** The share of a leaf's value that the game's `evaluate` decides. */
const GUESS_WEIGHT = 0.5;
/** The tree stops growing at this size, which takes about 40 MB. */
const MOST_TREE_NODES = 150_000;
/** One playout in so many is played move by move, to learn how long playouts are. */
const SAMPLING_INTERVAL = 64;
/** The first nodes to get so many visits keep their states, so that the way to them need not be played again. */
const KEEPING = { visits: 8, nodes: 500 };

class TreeNode {
  readonly move: Move;
  /** Who made the move. The sums are that seat's. */
  readonly seat: number;
  readonly children: TreeNode[] = [];
  untried: Move[] | undefined;
  /** Once it is proved who wins from here: the final scores of one such game. */
  ending: Float64Array | undefined;
  state: State | undefined;
  visits = 0;
  wins = 0;
  leads = 0;

  constructor(move: Move, seat: number) {
    this.move = move;
    this.seat = seat;
  }

  /** 1 for a proved win, -1 for a proved loss, and otherwise 0. */
  get fate(): number {
    return this.ending ? Math.sign(leadIn(this.ending, this.seat)) : 0;
  }

  /** By the upper confidence bound, and in turn if all moves lose. Every move must have been tried. */
  mostPromising(): TreeNode {
    const log = Math.log(this.visits);
    return bestBy(this.children, (child) =>
      child.ending
        ? child.fate < 0
          ? 1 / child.visits - 2
          : 0.5
        : child.wins / child.visits + EXPLORATION * Math.sqrt(log / child.visits),
    );
  }

  /** One winning move decides a position. Without one, every move must be decided. */
  settleAfter(child: TreeNode): void {
    if (child.fate > 0) this.ending = child.ending;
    else if (this.untried?.length === 0 && this.children.every(({ ending }) => ending)) {
      const best = bestBy(this.children, ({ ending, seat }) => leadIn(ending!, seat));
      // With more than two seats, a loser may still choose who wins, and nobody can tell whom it will choose.
      const winners = new Set(this.children.map(({ ending }) => ending!.indexOf(Math.max(...ending!))));
      if (best.fate === 0 || winners.size === 1) this.ending = best.ending;
    }
  }
}

function bestBy(nodes: readonly TreeNode[], value: (node: TreeNode) => number): TreeNode {
  let best = nodes[0];
  let most = -Infinity;
  for (const node of nodes) {
    const found = value(node);
    if (found <= most) continue;
    best = node;
    most = found;
  }
  return best;
}

/** UCT in which each seat plays to win. A leaf is worth a random playout, blended with the game's `evaluate`. */
export class PlainTreeSearch implements Engine {
  readonly #rng: Rng;
  readonly #pliesPerNode: number;
  /** The sizes of the playouts' final leads, and their number. The mean says how much a guessed lead is worth. */
  #margins = 1;
  #playouts = 1;
  #keptStates = 0;

  /** A playout counts as one node for each `pliesPerNode` moves, so that long games do not take for ever. */
  constructor(rng: Rng, pliesPerNode = 20) {
    this.#rng = rng;
    this.#pliesPerNode = pliesPerNode;
  }

  think(state: State, budget: Budget, candidates: readonly Move[]): Verdict {
    const root = new TreeNode(-1, state.turn);
    root.untried = candidates.toReversed();
    root.state = state.clone();
    this.#keptStates = 0;
    const scores = new Float64Array(state.rules.players);
    const guesses = new Float64Array(state.rules.players);
    let nodes = 0;
    let playoutPlies = 0;
    let playouts = 0;
    do {
      const path = this.#descend(state, root);
      const { ending } = path[path.length - 1];
      let plies = path.length - 1;
      if (!ending) {
        if (state.evaluate) guessScores(state, guesses);
        if (playouts++ % SAMPLING_INTERVAL === 0) playoutPlies = this.#countedPlayout(state, scores);
        else state.playout(this.#rng, scores);
        plies += playoutPlies;
        this.#margins += Math.abs(leadIn(scores, root.seat));
        this.#playouts++;
      }
      this.#backUp(path, ending ?? scores, !ending && state.evaluate ? guesses : undefined);
      nodes += Math.max(1, plies / this.#pliesPerNode);
    } while (!root.ending && nodes < budget.nodes && !budget.isLate());
    state.copyFrom(root.state);
    return { ...choiceAt(root), nodes: Math.min(Math.round(nodes), budget.nodes), proved: false };
  }

  /** Plays down the tree to a new node, or to one that is decided. */
  #descend(state: State, root: TreeNode): TreeNode[] {
    const mayGrow = root.visits < MOST_TREE_NODES;
    const path = [root];
    let node = root;
    while (node.untried?.length === 0) {
      const child = node.mostPromising();
      if (!child.state || child.ending) break;
      path.push((node = child));
    }
    state.copyFrom(node.state!);
    for (; node === root || (node.visits > 0 && !node.ending); path.push(node)) {
      if (!mayGrow && node.untried?.length !== 0) break;
      const move = (node.untried ??= this.#rng.shuffle(state.legalMoves())).pop();
      if (move === undefined) node = node.mostPromising();
      else node.children.push((node = new TreeNode(move, state.turn)));
      state.play(node.move);
      if (node.visits === KEEPING.visits && this.#keptStates++ < KEEPING.nodes) node.state = state.clone();
      if (node.visits === 0 && state.isOver()) node.ending = readScores(state, new Float64Array(state.rules.players));
    }
    return path;
  }

  /** Plays `state` to a random end, and returns the number of moves. */
  #countedPlayout(state: State, scores: Float64Array): number {
    let plies = 0;
    for (; !state.isOver(); plies++) state.play(state.randomMove(this.#rng));
    readScores(state, scores);
    return plies;
  }

  #backUp(path: readonly TreeNode[], scores: Float64Array, guesses: Float64Array | undefined): void {
    const usualMargin = this.#margins / this.#playouts;
    for (let at = path.length - 1; at >= 0; at--) {
      const node = path[at];
      let lead = leadIn(scores, node.seat);
      let won = Math.sign(lead);
      if (guesses) {
        const guess = leadIn(guesses, node.seat);
        won += GUESS_WEIGHT * (Math.max(-1, Math.min(1, guess / usualMargin)) - won);
        lead += GUESS_WEIGHT * (guess - lead);
      }
      node.visits++;
      node.wins += (1 + won) / 2;
      node.leads += lead;
      if (node.ending && at > 0) path[at - 1].settleAfter(node);
    }
  }
}

/** A proved win, or else the most tried move that is not proved to lose. */
function choiceAt({ children, untried = [], visits: total }: TreeNode): Pick<Verdict, 'move' | 'eval'> {
  const { move, ending, fate, seat, leads, visits } = bestBy(
    children,
    (child) => 2 * total * child.fate + child.visits + child.wins / child.visits,
  );
  if (fate < 0 && untried.length > 0) return { move: untried[untried.length - 1], eval: 0 };
  return { move, eval: ending ? leadIn(ending, seat) : leads / visits };
}
