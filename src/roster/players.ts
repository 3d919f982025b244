// Which bots of different runs are the same player, and what to call those that are not.
import { cached } from '../base/maps.ts';
import type { Entry } from '../match/batch.ts';
import { describeLimits, limitsOf } from '../match/limits.ts';
import { shortHash, type BotIdentity } from '../match/record.ts';
import type { Limits } from '../sdk/bot.ts';
import { withDistinctLabels } from './entrants.ts';
import { sha256 } from './hash.ts';
import { formatName, parseName, versionless, type Labelled } from './names.ts';

export interface LimitedEntry extends Entry {
  readonly runLimits: Limits;
  /** Of its bot, where that is known. */
  readonly name?: string;
  /** It did not keep to its node limit, in games of an earlier release. */
  readonly overran?: boolean;
}

/** Bots with one key are the same player, whether their limits are their own or their run's. */
export function playerKey(bot: BotIdentity, runLimits: Limits): string {
  return JSON.stringify([bot.hash, bot.params, describeLimits(limitsOf(bot, runLimits))]);
}

/** The identity of a bot that a file names by its label alone. */
export function hashOfLabel(label: string): string {
  return sha256(`imported ${label}`);
}

/** Those of the run's limits that hold for the player. Its label states its own. */
export function describeInherited({ runLimits, limits = {}, overran }: LimitedEntry): string {
  if (overran) return describeLimits({ ...runLimits, ...limits }).replace(/\d+ nodes/, 'over $&');
  return describeLimits(Object.fromEntries(Object.entries(runLimits).filter(([kind]) => !(kind in limits))));
}

/** Where several versions have one label, each gets its hash, whatever their order. */
export function withVersionsApart<T extends Labelled>(entries: readonly T[]): T[] {
  const hashesByLabel = new Map<string, Set<string>>();
  for (const { label, hash } of entries) cached(hashesByLabel, label, () => new Set()).add(hash);
  return entries.map((entry) =>
    hashesByLabel.get(entry.label)!.size > 1
      ? { ...entry, label: formatName({ ...versionless(entry), version: shortHash(entry.hash) }) }
      : entry,
  );
}

/** Each label gets its limits and its version where those tell it from another. */
export function toldApart<T extends LimitedEntry>(players: readonly T[]): T[] {
  const hasMixedLimits = new Set(players.map(({ runLimits }) => describeLimits(runLimits))).size > 1;
  return withDistinctLabels(
    withVersionsApart(players).map((player) => {
      const conditions = hasMixedLimits || player.overran ? describeInherited(player) : '';
      return conditions ? { ...player, label: formatName({ ...parseName(player.label), conditions }) } : player;
    }),
  );
}
