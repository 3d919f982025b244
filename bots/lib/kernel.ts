import { duelGeometry, type DuelState, type Rng, type TrigonyState } from 'triangle-arena';
import { Budget } from './budget.ts';

type Address = WebAssembly.Global;

/** What bots/kernel/index.ts exports; each function is explained where it is defined. */
export interface KernelExports {
  readonly memory: WebAssembly.Memory;
  readonly BAND_FEATURES: WebAssembly.Global;
  readonly FEATURES: WebAssembly.Global;
  readonly BAND_IMAGES: Address;
  readonly CANDIDATES: Address;
  readonly LINKS: Address;
  readonly LISTS: Address;
  readonly MOVES: Address;
  readonly OWNERS: Address;
  readonly SCORES: Address;
  readonly WEIGHTS: Address;

  startBudget(nodes: number, interval: number): void;
  extendBudget(nodes: number): void;
  nodesSpent(): number;
  hasStopped(): number;
  seedRandom(high: number, low: number): void;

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

  setTrigony(areas: number, seats: number, lone: number, turn: number): void;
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

type View<T> = new (buffer: ArrayBuffer, offset: number, length: number) => T;

/** One instance of the WebAssembly kernel, which does the work of every search. */
export class Kernel {
  readonly calls: KernelExports;
  readonly #clock: { budget: Budget };
  readonly #users = new Map<string, object>();
  #linkedBoard = '';

  private constructor(calls: KernelExports, clock: { budget: Budget }) {
    this.calls = calls;
    this.#clock = clock;
    duelGeometry.bands.forEach(({ posts }, band) => {
      const { x, y } = duelGeometry.posts[posts[0]];
      calls.defineBand(band, 8 * (y + 3) + (x + y) / 2 + 3);
    });
    const images = duelGeometry.symmetries.flat();
    this.view(Uint8Array, calls.BAND_IMAGES, images.length).set(images);
  }

  /** From the bytes of kernel.wasm and duel-weights.bin. */
  static async load(wasm: Uint8Array<ArrayBuffer>, weights: Uint8Array): Promise<Kernel> {
    const clock = { budget: new Budget(Infinity) };
    const { instance } = await WebAssembly.instantiate(wasm, { host: { isLate: () => clock.budget.isLate() } });
    const kernel = new Kernel(instance.exports as unknown as KernelExports, clock);
    kernel.setWeights(weights);
    return kernel;
  }

  get nodes(): number {
    return this.calls.nodesSpent();
  }

  /** Whether the budget ran out, which makes the last search's result meaningless. */
  get stopped(): boolean {
    return this.calls.hasStopped() !== 0;
  }

  /** Valid until the kernel next resizes a table. */
  view<T>(Type: View<T>, address: Address, length: number): T {
    return new Type(this.calls.memory.buffer, address.value as number, length);
  }

  setWeights(weights: Uint8Array): void {
    this.view(Uint8Array, this.calls.WEIGHTS, weights.length).set(weights);
  }

  /** Counts nodes from zero, and reads the clock once in `interval` of them. */
  start(budget: Budget, interval: number): void {
    this.#clock.budget = budget;
    this.calls.startBudget(budget.nodes, interval);
  }

  /** Goes on under another budget, which includes the nodes spent so far. */
  extend(budget: Budget): void {
    this.#clock.budget = budget;
    this.calls.extendBudget(budget.nodes);
  }

  seed(rng: Rng): void {
    this.calls.seedRandom(rng.bits(), rng.bits());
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

  setTrigony(state: TrigonyState): void {
    const { areaCount, rules } = state;
    const board = `${rules.width}x${rules.height}`;
    if (board !== this.#linkedBoard) {
      const links = this.view(Uint16Array, this.calls.LINKS, 4 * areaCount).fill(areaCount);
      for (let area = 0; area < areaCount; area++) links.set(state.neighbours(area), 4 * area);
      this.#linkedBoard = board;
    }
    const owners = this.view(Uint8Array, this.calls.OWNERS, areaCount);
    for (let area = 0; area < areaCount; area++) owners[area] = state.owner(area) + 1;
    this.calls.setTrigony(areaCount, rules.players, rules.lone, state.turn);
  }
}
