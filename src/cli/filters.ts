import { Option, type Command } from 'commander';
import { InputError } from '../base/errors.ts';
import { FORFEIT_REASONS, RESULTS } from '../match/record.ts';
import { poolFilterFrom, type PoolOptions } from '../options/pool.ts';
import type { RunFilter } from '../store/runs.ts';
import type { GameFilter } from '../store/search.ts';
import { addPoolFlags, choice, count, grouped, number } from './flags.ts';
import { repeatable } from './repeats.ts';

export interface RunFilterFlags extends PoolOptions {
  readonly db: string;
  readonly run?: readonly number[];
}

export type GameFilterFlags = RunFilterFlags & Omit<GameFilter, keyof RunFilter>;

export const runIds = repeatable<number[]>((text, earlier = []) => [...earlier, ...text.split(',').map(count)]);

export function addRunFilterFlags(command: Command): void {
  grouped(command, 'Filters', [new Option('--run <ids>', 'only these runs, such as 3 or 3,5').argParser(runIds)]);
  addPoolFlags(command, 'filter');
}

export function addGameFilterFlags(command: Command): void {
  addRunFilterFlags(command);
  grouped(command, 'Filters', [
    new Option('--bot <label>', "only this bot's games; results, forfeits and margins are then its own"),
    new Option('--opponent <label>', 'only games against this bot'),
    new Option('--result <result>', 'win, draw or loss').argParser(choice(RESULTS)),
    new Option('--forfeit [reason]', `only forfeits: any, or ${FORFEIT_REASONS.join(', ')}`).argParser(
      choice(FORFEIT_REASONS),
    ),
    new Option('--min-margin <points>', "the bot's or winner's score less the best other, at least").argParser(number),
    new Option('--max-margin <points>', 'the same, at most').argParser(number),
    new Option('--upsets', 'only wins over a higher-rated bot, the biggest first'),
    new Option('--limit <n>', 'at most this many games').argParser(count),
    new Option('--offset <n>', 'skip this many games').argParser(count),
  ]);
}

export function runFilterFrom(flags: RunFilterFlags): RunFilter {
  return { runs: flags.run, ...poolFilterFrom(flags) };
}

export function gameFilterFrom(flags: GameFilterFlags): GameFilter {
  const { bot, opponent, result, forfeit, minMargin, maxMargin, upsets, limit, offset } = flags;
  if ((minMargin ?? -Infinity) > (maxMargin ?? Infinity)) throw new InputError('--min-margin is above --max-margin.');
  return { ...runFilterFrom(flags), bot, opponent, result, forfeit, minMargin, maxMargin, upsets, limit, offset };
}
