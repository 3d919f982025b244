import { cached } from '../base/maps.ts';
import type { BotForfeits, ForfeitReason, GameRecord, StoredForfeit } from './record.ts';

interface Count {
  readonly bot: string;
  forfeits: number;
  readonly forfeitsByReason: Partial<Record<ForfeitReason, number>>;
  readonly first: StoredForfeit;
}

export class ForfeitTally {
  readonly #counts = new Map<string, Count>();

  /** In the order of their first forfeits. */
  get bots(): BotForfeits[] {
    return [...this.#counts.values()];
  }

  /** `whole` is called only for the bot's first forfeit. */
  add(bot: string, reason: ForfeitReason, whole: () => StoredForfeit): void {
    const count = cached(this.#counts, bot, () => ({ bot, forfeits: 0, forfeitsByReason: {}, first: whole() }));
    count.forfeits++;
    count.forfeitsByReason[reason] = (count.forfeitsByReason[reason] ?? 0) + 1;
  }

  addRecord({ id, seats, forfeits }: Pick<GameRecord, 'seats' | 'forfeits'> & { readonly id?: number }): this {
    for (const forfeit of forfeits)
      this.add(seats[forfeit.seat], forfeit.reason, () => ({ game: id ?? null, ...forfeit }));
    return this;
  }
}

/** The total, with each bot's part. */
export interface Forfeited {
  readonly forfeits: number;
  /** Only the bots that forfeited. */
  readonly forfeitsByBot: readonly BotForfeits[];
}

export function forfeited(forfeitsByBot: readonly BotForfeits[]): Forfeited {
  return { forfeits: forfeitsByBot.reduce((sum, { forfeits }) => sum + forfeits, 0), forfeitsByBot };
}
