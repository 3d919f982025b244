// Which bots of different runs are the same player, and what to call those that are not.
import type { Entry } from '../match/batch.ts';
import { shortHash, type BotIdentity } from '../match/record.ts';
import { describeLimits } from '../match/settings.ts';
import type { Limits } from '../sdk/bot.ts';
import { withDistinctLabels } from './entrants.ts';

export interface Player extends Entry {
  readonly limits: Limits;
}

/** Bots with one key are the same player. */
export function playerKey({ hash, params }: BotIdentity, limits: Limits): string {
  return JSON.stringify([hash, params, describeLimits(limits)]);
}

/** Each label gets its limits and its version where those tell it from another. */
export function toldApart<T extends Player>(players: readonly T[]): T[] {
  const hasMixedLimits = new Set(players.map(({ limits }) => describeLimits(limits))).size > 1;
  const hashesByLabel = new Map<string, Set<string>>();
  for (const { label, hash } of players) {
    hashesByLabel.set(label, (hashesByLabel.get(label) ?? new Set<string>()).add(hash));
  }
  return withDistinctLabels(
    players.map((player) => {
      const { label, hash, limits } = player;
      const version = hashesByLabel.get(label)!.size > 1 ? `@${shortHash(hash)}` : '';
      const conditions = hasMixedLimits && describeLimits(limits) !== '' ? ` [${describeLimits(limits)}]` : '';
      return { ...player, label: label + version + conditions };
    }),
  );
}
