// Earlier releases let a bot overrun its node limit. Only the totals of its entry show that.
import { counted } from '../base/numerals.ts';
import { startOf } from '../games/index.ts';
import { allowedNodes, limitsOf } from '../match/limits.ts';
import type { Database } from './database.ts';
import { entriesOf, listRuns, type Run, type StoredEntry } from './runs.ts';

/** Whether its average move is over what the widest position of the game would allow. */
export function overran(entry: StoredEntry, { config }: Run): boolean {
  const { nodes: limit } = limitsOf(entry, config.limits);
  const mean = entry.nodes / entry.moves;
  return limit !== null && mean > limit && mean > allowedNodes(limit, startOf(config).moveRange);
}

/** Why a run, with its steps, proves nothing. Undefined if no bot overran in it. */
export function describeOverrun(db: Database, { id }: Run): string | undefined {
  for (const run of listRuns(db, { runs: [id] })) {
    const entry = entriesOf(db, run.id).find((each) => overran(each, run));
    if (!entry) continue;
    const [used, limit] = [Math.round(entry.nodes / entry.moves), limitsOf(entry, run.config.limits).nodes];
    return `In run ${id}, "${entry.label}" reported ${counted(used, 'node')} a move under a limit of ${limit}.`;
  }
  return undefined;
}
