// Which bots of different runs are the same player, and what to call those that are not.
import type { Entry } from '../match/batch.ts';
import { describeLimits, limitsOf } from '../match/limits.ts';
import { shortHash, type BotIdentity } from '../match/record.ts';
import type { Limits } from '../sdk/bot.ts';
import { withDistinctLabels } from './entrants.ts';

export interface LimitedEntry extends Entry {
  readonly runLimits: Limits;
}

/** Bots with one key are the same player, whether their limits are their own or their run's. */
export function playerKey(bot: BotIdentity, runLimits: Limits): string {
  return JSON.stringify([bot.hash, bot.params, describeLimits(limitsOf(bot, runLimits))]);
}

/** Those of the run's limits that hold for the player. Its label states its own. */
function describeInherited({ runLimits, limits = {} }: LimitedEntry): string {
  return describeLimits(Object.fromEntries(Object.entries(runLimits).filter(([kind]) => !(kind in limits))));
}

/** Each label gets its limits and its version where those tell it from another. */
export function toldApart<T extends LimitedEntry>(players: readonly T[]): T[] {
  const hasMixedLimits = new Set(players.map(({ runLimits }) => describeLimits(runLimits))).size > 1;
  const hashesByLabel = new Map<string, Set<string>>();
  for (const { label, hash } of players) {
    hashesByLabel.set(label, (hashesByLabel.get(label) ?? new Set<string>()).add(hash));
  }
  return withDistinctLabels(
    players.map((player) => {
      const { label, hash } = player;
      const version = hashesByLabel.get(label)!.size > 1 ? `@${shortHash(hash)}` : '';
      const conditions = hasMixedLimits && describeInherited(player) !== '' ? ` [${describeInherited(player)}]` : '';
      return { ...player, label: label + version + conditions };
    }),
  );
}
