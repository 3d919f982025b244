import type { Link } from './bradley-terry.ts';

export type Bound = 'lower' | 'upper' | null;
/** By bot, the bots that it points to. */
export type Graph = number[][];

export function emptyGraph(bots: number): Graph {
  return Array.from({ length: bots }, () => []);
}

/** Every bot that `start` leads to, nearest first, with the bot before it on a shortest path. */
export function reach(graph: Graph, start: number): Map<number, number> {
  const before = new Map([[start, start]]);
  for (const bot of before.keys()) for (const next of graph[bot]) if (!before.has(next)) before.set(next, bot);
  return before;
}

/** By bot, the number of its group, from 0: the bots that are linked by games, directly or not. */
export function findGroups(bots: number, links: readonly Link[]): Int32Array {
  const met = emptyGraph(bots);
  for (const { first, second } of links) {
    met[first].push(second);
    met[second].push(first);
  }
  const groupOf = new Int32Array(bots).fill(-1);
  for (let bot = 0, group = 0; bot < bots; bot++) {
    if (groupOf[bot] >= 0) continue;
    for (const member of reach(met, bot).keys()) groupOf[member] = group;
    group++;
  }
  return groupOf;
}

/**
 * Who took points from whom. A tier is a set of bots that all lead to each other that way. Within a tier
 * the results fix every difference; between tiers they only give a bound.
 */
export class Tiers {
  readonly #tookFrom: Graph;
  readonly #gaveTo: Graph;
  readonly #tierOf: number[][] = [];
  /** By bot: the only bound that makes sense when its tier never gave, or never took, a point outside. */
  readonly #extreme: Bound[] = [];

  constructor(bots: number, links: readonly Link[]) {
    this.#tookFrom = emptyGraph(bots);
    this.#gaveTo = emptyGraph(bots);
    for (const { first, second, rated } of links) {
      if (rated.points > 0) this.#took(first, second);
      if (rated.points < rated.comparisons) this.#took(second, first);
    }
    for (let bot = 0; bot < bots; bot++) {
      if (this.#tierOf[bot]) continue;
      const below = reach(this.#tookFrom, bot);
      const above = reach(this.#gaveTo, bot);
      const tier = [...below.keys()].filter((other) => above.has(other));
      for (const member of tier) {
        this.#tierOf[member] = tier;
        this.#extreme[member] = boundOf(above.size === tier.length, below.size === tier.length);
      }
    }
  }

  /** The largest part of some bots that lies in one tier, if there is one such part. */
  core(bots: readonly number[]): number[] | undefined {
    const parts = [...new Set(bots.map((bot) => this.#tierOf[bot]))].map((tier) =>
      bots.filter((bot) => this.#tierOf[bot] === tier),
    );
    const [largest, next] = parts.sort((a, b) => b.length - a.length);
    return largest.length === next?.length ? undefined : largest;
  }

  /** For each bot of a group, whether its rating is only a bound when measured from the tier of `origin`. */
  bounds(group: readonly number[], origin: number | undefined): Bound[] {
    if (origin === undefined) return group.map((bot) => this.#extreme[bot]);
    const below = reach(this.#tookFrom, origin);
    const above = reach(this.#gaveTo, origin);
    return group.map((bot) =>
      above.has(bot) || below.has(bot) ? boundOf(above.has(bot), below.has(bot)) : this.#extreme[bot],
    );
  }

  #took(bot: number, from: number): void {
    this.#tookFrom[bot].push(from);
    this.#gaveTo[from].push(bot);
  }
}

function boundOf(isAbove: boolean, isBelow: boolean): Bound {
  if (isAbove === isBelow) return null;
  return isAbove ? 'lower' : 'upper';
}
