// Tables for the bots of a league that are short of games.
import type { Rng } from '../games/rng.ts';
import { BLUR, drawTable, evennessOf } from './adaptive.ts';
import { ELO_PER_LOGIT, Z95, type EloEstimate } from './scale.ts';

/** In log odds: the most that a strength is shaken by. More would only make every table a rout. */
const WIDEST_SHAKE = 1;

/**
 * Each table seats the bot that lacks most, with others from the whole field as adaptive pairing draws them. `ratings` are
 * undefined for bots without games. Where the bots are fewer than the seats, they take several.
 */
export function planCatchingUp(
  ratings: readonly (EloEstimate | undefined)[],
  lackingGames: readonly number[],
  seats: number,
  rng: Rng,
): number[][] {
  const lacking = [...lackingGames];
  const tables: number[][] = [];
  const order = rng.shuffle([...lacking.keys()]);
  const shaken = (rating: EloEstimate | undefined): number => {
    if (!rating) return 0;
    const error = (rating.high - rating.low) / (2 * Z95 * ELO_PER_LOGIT);
    return rating.elo / ELO_PER_LOGIT + Math.min(WIDEST_SHAKE, BLUR * error) * rng.normal();
  };
  let evenness = evennessOf(Float64Array.from(ratings, shaken));
  while (lacking.some((games) => games > 0)) {
    if (tables.length % ratings.length === ratings.length - 1)
      evenness = evennessOf(Float64Array.from(ratings, shaken));
    const neediest = order.reduce((best, bot) => (lacking[bot] > lacking[best] ? bot : best));
    const bots = rng.shuffle(drawTable(evenness, neediest, Math.min(seats, ratings.length), rng));
    for (const bot of bots) lacking[bot] -= seats;
    tables.push(Array.from({ length: seats }, (_, seat) => bots[seat % bots.length]));
  }
  return tables;
}
