import { InputError } from '../base/errors.ts';
import { barePool, describePool, poolKey, type Pool } from '../games/index.ts';
import type { Run } from '../store/runs.ts';

/** Points and features have one meaning only within a pool. Of several pools, the `usual` one is taken if it is there. */
export function onlyPool(runs: readonly Run[], isUsual?: (pool: Pool) => boolean): Pool {
  const played = runs.filter((run) => run.played > 0);
  const pools = [...new Map(played.map(({ config }) => [poolKey(config), barePool(config)])).values()];
  const pool = pools.length === 1 ? pools[0] : isUsual && pools.find(isUsual);
  if (pool) return pool;
  if (pools.length === 0) throw new InputError('No stored game matches.');
  throw new InputError(
    `The games must be of one game and its rules. Choose with --run, --game, --players, --size or --rule among: ${pools.map(describePool).join('; ')}.`,
  );
}
