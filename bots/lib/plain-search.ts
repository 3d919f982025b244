// The searches in plain/ know nothing of a game but its State: any number of seats, in any order of turns.
import type { Move, Rng, State } from 'triangle-arena';
import type { Budget } from './budget.ts';
import type { Engine, Verdict } from './engine.ts';
import { PlainAlphaBeta } from './plain/alpha-beta.ts';
import { PointsTrial } from './plain/points-trial.ts';
import { PlainTreeSearch } from './plain/tree-search.ts';

/** So many moves of a playout take about as long as one node of alpha-beta. */
const PLIES_PER_NODE = 4;
/** The share of a move's time that the trial of points may take. */
const TRIAL_SHARE = 0.15;
/** The share of a budget in which alpha-beta may prove a result before the tree search takes over. */
const PROVING_SHARE = 0.25;

/** The better of the two plain searches for the game: alpha-beta, if anything guides it at its horizon. */
export class PlainSearch implements Engine {
  readonly #alphaBeta = new PlainAlphaBeta();
  readonly #tree: PlainTreeSearch;
  readonly #trial: PointsTrial;

  constructor(rng: Rng) {
    this.#tree = new PlainTreeSearch(rng, PLIES_PER_NODE);
    this.#trial = new PointsTrial(rng);
  }

  think(state: State, budget: Budget, candidates: readonly Move[]): Verdict {
    const isGuided = state.evaluate !== undefined || this.#trial.pointsGuide(state, budget.share(TRIAL_SHARE));
    if (isGuided) return this.#alphaBeta.think(state, budget, candidates);
    if (state.rules.players > 2) return this.#tree.think(state, budget, candidates);
    const proof = this.#alphaBeta.think(state, budget.share(PROVING_SHARE), candidates);
    if (proof.proved || proof.lower > 0) return proof;
    const verdict = this.#tree.think(state, budget.after(proof.nodes), proof.hopeful);
    return { ...verdict, nodes: proof.nodes + verdict.nodes };
  }
}
