import { duelGeometry, type DuelState } from 'triangle-arena';
import type { Budget } from './budget.ts';
import { instantiate, SearchModule, type Address, type Instantiated, type SearchExports } from './search-module.ts';

/** What bots/kernel/index.ts exports; each function is explained where it is defined. */
export interface KernelExports extends SearchExports {
  readonly BAND_FEATURES: WebAssembly.Global;
  readonly FEATURES: WebAssembly.Global;
  readonly BAND_IMAGES: Address;
  readonly CANDIDATES: Address;
  readonly LISTS: Address;
  readonly MOVES: Address;

  extendBudget(nodes: number): void;
  hasStopped(): number;

  defineBand(band: number, cell: number): void;
  duelFeatures(key: number): number;
  resetDuelSearch(nodes: number): void;
  tuneDuelSearch(foresight: number, tempo: number, doubt: number, lateness: number, width: number): void;
  searchDuel(key: number, depth: number, alpha: number, beta: number): number;
  resetProofs(bytes: number): void;
  proveDuel(key: number, target: number, symmetricAbove: number): number;

  resetTree(): void;
  advanceTree(move: number): void;
  tuneTree(exploration: number, rave: number, bias: number, spread: number, expandAt: number, rivalWhim: number): void;
  treeLead(): number;
  setDuel(key: number, seats: number, turn: number): void;
  setDuelScore(seat: number, score: number): void;
  tuneDuelPlayouts(playout: number, rivalSlack: number, caution: number): void;
  searchDuelTree(): number;
  playOutDuel(): void;

  tuneUrgency(...weights: [number, number, number, number, number, number, number]): void;
  tuneTrigonyPlayouts(samples: number, reply: number): void;
  searchTrigonyTree(): number;
  playOutTrigony(): void;
  listTrigonyInPlay(): number;
  trigonyUrgency(area: number): number;
  resetTrigonySearch(width: number): void;
  searchTrigony(move: number, depth: number, alpha: number): number;
  trigonySearchWasExact(): number;
}

/** One instance of the WebAssembly kernel, which does the work of every search. */
export class Kernel extends SearchModule<KernelExports> {
  readonly #users = new Map<string, object>();

  private constructor(instance: Instantiated<KernelExports>, weights: Uint8Array) {
    super(instance, weights);
    const { calls } = this;
    duelGeometry.bands.forEach(({ posts }, band) => {
      const { x, y } = duelGeometry.posts[posts[0]];
      calls.defineBand(band, 8 * (y + 3) + (x + y) / 2 + 3);
    });
    const images = duelGeometry.symmetries.flat();
    this.view(Uint8Array, calls.BAND_IMAGES, images.length).set(images);
  }

  /** From the bytes of kernel.wasm and duel-weights.bin. */
  static async load(wasm: Uint8Array<ArrayBuffer>, weights: Uint8Array): Promise<Kernel> {
    return new Kernel(await instantiate(wasm), weights);
  }

  /** Whether the budget ran out, which makes the last search's result meaningless. */
  get stopped(): boolean {
    return this.calls.hasStopped() !== 0;
  }

  /** Goes on under another budget, which includes the nodes spent so far. */
  extend(budget: Budget): void {
    this.clock.budget = budget;
    this.calls.extendBudget(budget.nodes);
  }

  /**
   * Hands a table to a search. True when another had it last: the search must then reset it, so
   * that no game depends on an earlier one.
   */
  takeOver(table: 'estimates' | 'proofs' | 'tree' | 'urgencies', user: object): boolean {
    const isNew = this.#users.get(table) !== user;
    this.#users.set(table, user);
    return isNew;
  }

  setDuel(state: DuelState): void {
    this.calls.setDuel(state.key(), state.rules.players, state.turn);
    for (let seat = 0; seat < state.rules.players; seat++) this.calls.setDuelScore(seat, state.score(seat));
  }
}
