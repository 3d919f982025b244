import { InputError } from '../base/errors.ts';
import type { AnyBot } from './bot.ts';
import { checkParamSpecs, type ParamSpecs } from './params.ts';

/** Recorded with each bundle. It rises when the SDK gains something, so older arenas can refuse. */
export const SDK_VERSION = 3;

/** Bundles leave the SDK out, so that their hashes outlive a release, and find it under this name. */
export const SDK_GLOBAL = 'triangleArenaSdk';

/** What a bot declares about itself, as plain data. */
export interface BotProfile {
  readonly name?: string;
  readonly description?: string;
  readonly games?: readonly string[];
  readonly params: ParamSpecs;
}

export function profileOf({ name, description, games, params = {} }: AnyBot): BotProfile {
  if (games !== undefined && !Array.isArray(games)) throw new InputError('"games" must be a list, such as ["duel"].');
  checkParamSpecs(params);
  return {
    name: typeof name === 'string' && name.trim() !== '' ? name.trim() : undefined,
    description: typeof description === 'string' ? description : undefined,
    games: games?.map((game) => String(game).trim().toLowerCase()),
    params,
  };
}

export function isLevel(name: string): boolean {
  return /^level\d+$/.test(name);
}

/** Why a bot does not play the game of this title, to follow its name or "It". */
export function refusalOf({ name = '', games = [] }: BotProfile, title: string): string {
  const advice = isLevel(name) ? ' The bot "leveled" plays every game, and "arena calibrate" makes levels of it.' : '';
  return `does not play ${title}; its games are: ${games.join(', ')}.${advice}`;
}

/** Whether a bot that claims `games` plays this one. */
export function plays({ games }: Pick<BotProfile, 'games'>, game: string): boolean {
  return games?.includes(game.toLowerCase()) ?? true;
}
