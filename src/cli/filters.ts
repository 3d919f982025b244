import { InputError } from '../base/errors.ts';
import { poolFilterFrom } from '../options/pool.ts';
import { GAME_FILTER_OPTIONS, POOL_OPTIONS } from '../options/table.ts';
import type { RunFilter } from '../store/runs.ts';
import type { GameFilter } from '../store/search.ts';
import type { FlagsOf } from './define.ts';
import { changed } from './flags.ts';

export const RUN_FILTER_FLAGS = changed(
  { run: { kind: 'ids', value: 'ids', help: 'only these runs, such as 3 or 3,5' }, ...POOL_OPTIONS },
  { group: 'Filters', usual: undefined },
);
export const GAME_FILTER_FLAGS = { ...RUN_FILTER_FLAGS, ...changed(GAME_FILTER_OPTIONS, { group: 'Filters' }) };

type RunFilterFlags = FlagsOf<typeof RUN_FILTER_FLAGS> & { readonly db: string };

export function runFilterFrom(flags: RunFilterFlags): RunFilter {
  return { runs: flags.run, ...poolFilterFrom(flags) };
}

export function gameFilterFrom(flags: RunFilterFlags & FlagsOf<typeof GAME_FILTER_FLAGS>): GameFilter {
  const { minMargin, maxMargin } = flags;
  if ((minMargin ?? -Infinity) > (maxMargin ?? Infinity)) throw new InputError('--min-margin is above --max-margin.');
  const given = Object.entries(flags).filter(([name]) => name in GAME_FILTER_OPTIONS);
  return { ...runFilterFrom(flags), ...Object.fromEntries(given) };
}

/** Whether a filter picks games, and does not only page through them. */
export function narrows({ rules = {}, limit: _limit, offset: _offset, ...others }: GameFilter): boolean {
  return Object.keys(rules).length > 0 || Object.values(others).some((value) => value !== undefined);
}
