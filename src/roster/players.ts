// Which bots of different runs are the same player, and what to call those that are not.
import type { Entry } from '../match/batch.ts';
import { describeLimits, limitsOf } from '../match/limits.ts';
import { shortHash, type BotIdentity } from '../match/record.ts';
import type { Limits } from '../sdk/bot.ts';
import { withDistinctLabels } from './entrants.ts';

export interface LimitedEntry extends Entry {
  readonly runLimits: Limits;
  /** Of its bot, where that is known. */
  readonly name?: string;
}

/** Bots with one key are the same player, whether their limits are their own or their run's. */
export function playerKey(bot: BotIdentity, runLimits: Limits): string {
  return JSON.stringify([bot.hash, bot.params, describeLimits(limitsOf(bot, runLimits))]);
}

/** Those of the run's limits that hold for the player. Its label states its own. */
export function describeInherited({ runLimits, limits = {} }: LimitedEntry): string {
  return describeLimits(Object.fromEntries(Object.entries(runLimits).filter(([kind]) => !(kind in limits))));
}

/** The label without the version that it names, as in "mine@3fa9c1d2:depth=3" or "mine@HEAD". */
export function versionless({ label, name, hash }: Entry & { readonly name?: string }): string {
  if (name === undefined || !label.startsWith(`${name}@`)) return label.replace(`@${shortHash(hash)}`, '');
  return name + label.slice(name.length).replace(/^@.*?(?=:|#\d+$|$)/s, '');
}

/** The version goes where a spec has it, before the parameters. */
function withVersion(entry: Entry & { readonly name?: string }): string {
  return versionless(entry).replace(/(?=:[\w.-]+=|#\d+$|$)/, `@${shortHash(entry.hash)}`);
}

/** Where several versions have one label, each gets its hash, whatever their order. */
export function withVersionsApart<T extends Entry & { readonly name?: string }>(entries: readonly T[]): T[] {
  const hashesByLabel = new Map<string, Set<string>>();
  for (const { label, hash } of entries) {
    hashesByLabel.set(label, (hashesByLabel.get(label) ?? new Set<string>()).add(hash));
  }
  return entries.map((entry) =>
    hashesByLabel.get(entry.label)!.size > 1 ? { ...entry, label: withVersion(entry) } : entry,
  );
}

/** Each label gets its limits and its version where those tell it from another. */
export function toldApart<T extends LimitedEntry>(players: readonly T[]): T[] {
  const hasMixedLimits = new Set(players.map(({ runLimits }) => describeLimits(runLimits))).size > 1;
  return withDistinctLabels(
    withVersionsApart(players).map((player) => {
      const conditions = hasMixedLimits && describeInherited(player) !== '' ? ` [${describeInherited(player)}]` : '';
      return { ...player, label: player.label + conditions };
    }),
  );
}
