import type { Rng, TrigonyState } from 'triangle-arena';
import { Budget } from './budget.ts';

export type Address = WebAssembly.Global;

/** What both search modules export; each function is explained where it is defined, in bots/kernel/. */
export interface SearchExports extends Record<'LINKS' | 'OWNERS' | 'SCORES' | 'WEIGHTS', Address> {
  readonly memory: WebAssembly.Memory;
  startBudget(nodes: number, interval: number): void;
  nodesSpent(): number;
  seedRandom(high: number, low: number): void;
  setTrigony(areas: number, seats: number, lone: number, turn: number): void;
}

export interface Instantiated<Calls> {
  readonly calls: Calls;
  /** The module asks this budget whether its time is up. */
  readonly clock: { budget: Budget };
}

type View<T> = new (buffer: ArrayBuffer, offset: number, length: number) => T;

export async function instantiate<Calls>(wasm: Uint8Array<ArrayBuffer>): Promise<Instantiated<Calls>> {
  const clock = { budget: new Budget(Infinity) };
  const { instance } = await WebAssembly.instantiate(wasm, { host: { isLate: () => clock.budget.isLate() } });
  return { calls: instance.exports as Calls, clock };
}

/** One instance of a WebAssembly module that searches within a budget. */
export class SearchModule<Calls extends SearchExports> {
  readonly calls: Calls;
  protected readonly clock: { budget: Budget };
  #linkedBoard = '';

  protected constructor({ calls, clock }: Instantiated<Calls>, weights: Uint8Array) {
    this.calls = calls;
    this.clock = clock;
    this.setWeights(weights);
  }

  get nodes(): number {
    return this.calls.nodesSpent();
  }

  /** Valid until the module next resizes a table. */
  view<T>(Type: View<T>, address: Address, length: number): T {
    return new Type(this.calls.memory.buffer, address.value as number, length);
  }

  setWeights(weights: Uint8Array): void {
    this.view(Uint8Array, this.calls.WEIGHTS, weights.length).set(weights);
  }

  /** Counts nodes from zero, and reads the clock once in `interval` of them. */
  start(budget: Budget, interval: number): void {
    this.clock.budget = budget;
    this.calls.startBudget(budget.nodes, interval);
  }

  seed(rng: Rng): void {
    this.calls.seedRandom(rng.bits(), rng.bits());
  }

  /** Sets up a position on the board of `state`. `owners` holds seats, or -1. */
  setTrigony(state: TrigonyState, owners: ArrayLike<number> = state.owners(), turn = state.turn): void {
    const { areaCount, rules } = state;
    const board = `${rules.width}x${rules.height}`;
    if (board !== this.#linkedBoard) {
      const links = this.view(Uint16Array, this.calls.LINKS, 4 * areaCount).fill(areaCount);
      for (let area = 0; area < areaCount; area++) links.set(state.neighbours(area), 4 * area);
      this.#linkedBoard = board;
    }
    const held = this.view(Uint8Array, this.calls.OWNERS, areaCount);
    for (let area = 0; area < areaCount; area++) held[area] = owners[area] + 1;
    this.calls.setTrigony(areaCount, rules.players, rules.lone, turn);
  }
}
