// Where the order of two bots is surely another under other rules.
import { cached } from '../base/maps.ts';
import type { PoolGames } from './pool.ts';
import { modelOf } from './ratings.ts';
import { normalQuantile } from './scale.ts';

/** The chance of any wrong claim, over all pairs and all pools. */
const FALSE_ALARM = 0.05;

export interface OrderChange {
  readonly bot: string;
  readonly opponent: string;
  /** The indexes of the pools in which `bot` is surely the stronger, and surely the weaker. */
  readonly ahead: readonly number[];
  readonly behind: readonly number[];
}

/**
 * The pairs of labels whose first is rated above the second by `z` standard errors. A rout has a wide interval, so their
 * own games may show the lead instead.
 */
function* sureLeads(pool: PoolGames, z: number): Generator<[string, string]> {
  const { model, labels } = modelOf(pool);
  const excesses = new Map(
    model.links.flatMap(({ first, second }, link) => {
      const excess = model.pairTests.excess(link, 0);
      return [[`${first} ${second}`, excess] as const, [`${second} ${first}`, -excess] as const];
    }),
  );
  for (const other of labels.keys()) {
    const errorsOf = model.errorsOver(other);
    for (const bot of labels.keys()) {
      if (model.groupOf[bot] !== model.groupOf[other] || model.strengths[bot] <= model.strengths[other]) continue;
      if (Math.max(errorsOf(bot), excesses.get(`${bot} ${other}`) ?? 0) > z) yield [labels[bot], labels[other]];
    }
  }
}

/** A change rests on two sure leads. Each pair has two tests in each pool, and each of those can err either way. */
export function orderChanges(pools: readonly PoolGames[]): OrderChange[] {
  const pairs = pools.reduce((sum, { bots }) => sum + (bots.length * (bots.length - 1)) / 2, 0);
  const z = normalQuantile(FALSE_ALARM / (4 * pairs));
  const leads = new Map<string, OrderChange & Record<'ahead' | 'behind', number[]>>();
  for (const [index, pool] of pools.entries()) {
    for (const [bot, opponent] of sureLeads(pool, z)) {
      const key = JSON.stringify([bot, opponent].toSorted());
      const change = cached(leads, key, () => ({ bot, opponent, ahead: [], behind: [] }));
      change[change.bot === bot ? 'ahead' : 'behind'].push(index);
    }
  }
  return [...leads.values()].filter(({ behind }) => behind.length > 0);
}
