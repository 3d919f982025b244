import { counted } from '../base/numerals.ts';
import type { BotForfeits } from '../match/record.ts';
import type { PoolRatings } from '../stats/pool.ts';
import { withDetail, type OutputFormat } from './table.ts';

export function forfeitsIn({ ratings }: PoolRatings): BotForfeits[] {
  return ratings.flatMap(({ bot, forfeits, forfeitsByReason, firstForfeit: first }) =>
    first ? [{ bot, forfeits, forfeitsByReason, first }] : [],
  );
}

/** The sentences before the detail of the bot's first forfeit. They hold its label unescaped. */
export function describeForfeits({ bot, forfeits, forfeitsByReason, first }: BotForfeits): string {
  const reasons = Object.entries(forfeitsByReason).map(([reason, count]) => `${count} ${reason}`);
  const place = `${first.game === null ? '' : `in game ${first.game}, `}at ply ${first.ply} (${first.reason})`;
  return `${counted(forfeits, 'forfeit')} by ${bot}: ${reasons.join(', ')}. ${forfeits === 1 ? 'It' : 'The first'} was ${place}:`;
}

/** A block for each bot, with the whole detail of its first forfeit. */
export function renderForfeits(bots: readonly BotForfeits[], format: OutputFormat = 'table'): string[] {
  return bots.map((bot) => withDetail(describeForfeits(bot), bot.first.detail, format));
}
