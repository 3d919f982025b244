// The levels of a ladder file, as bots. A level is its spec, with the code that the spec names today.
import { at, InputError, unknownName } from '../base/errors.ts';
import { calibratedFor } from '../games/calibrated.ts';
import { DEFAULT_GAME, type GameId, type Pool } from '../games/index.ts';
import type { LevelSetting } from '../match/level-settings.ts';
import { resolveParams } from '../sdk/params.ts';
import { entrantsOf } from './entrants.ts';
import { sha256 } from './hash.ts';
import { checkLadderData, fullestPool, type Ladder, type LadderPool, type StoredLevel } from './ladder-file.ts';
import { firstHashOf } from './released.ts';
import type { RosterContext } from './resolve.ts';
import { parseSpec, type BotSpec } from './spec.ts';
import type { BotCode, BotVersion, Entrant } from './types.ts';

/** `wanted` has names or numbers, apart by "/". Without it, all are chosen. Returns their places. */
function chosenLevels({ levels }: LadderPool, wanted?: string): number[] {
  const names = levels.map(({ name }, at) => name ?? `${at + 1}`);
  const placeOf = (word: string): number => {
    const named = names.findIndex((name) => name.toLowerCase() === word.toLowerCase());
    const place = named < 0 ? Number(word) - 1 : named;
    if (!(place in levels)) throw unknownName('level', word, names);
    return place;
  };
  return wanted?.split('/').map((word) => placeOf(word.trim())) ?? [...levels.keys()];
}

export function asLevel(entrant: Entrant, { name }: StoredLevel, ladder: Ladder): Entrant {
  const limits = { ...ladder.limits, ...entrant.limits };
  return {
    ...entrant,
    label: name ?? entrant.label,
    levelName: name,
    ...(Object.keys(limits).length > 0 && { limits }),
  };
}

/** The level with the parameters and limits of its spec, for code that is at hand. */
function levelWith(version: BotVersion, level: StoredLevel, ladder: Ladder): Entrant {
  return asLevel(entrantsOf(parseSpec(level.spec), version)[0], level, ladder);
}

/** The level as it was, given the code that it was calibrated with. */
export function oldLevel(version: BotVersion, level: StoredLevel, ladder: Ladder): Entrant {
  const bot = levelWith(version, level, ladder);
  return { ...bot, label: `old ${bot.label}` };
}

/** Whether the code is known to be another than the level was calibrated with. */
export function hasChanged({ hash }: StoredLevel, code: BotCode): boolean {
  return hash !== undefined && hash !== code.hash && hash !== firstHashOf(code);
}

function settingsOf(ladder: Ladder, place: number, version: BotVersion): LevelSetting[] {
  return ladder.pools.map(({ game, rules, levels }) => {
    if (!(place in levels)) return { game, rules };
    const { params, limits } = levelWith(version, levels[place], ladder);
    return { game, rules, bot: { params, limits }, elo: levels[place].elo };
  });
}

export async function levelsOf(
  spec: BotSpec,
  data: unknown,
  resolve: (spec: string, game: GameId) => Promise<Entrant[]>,
  { game, tell, takesNearest = false }: RosterContext,
): Promise<Entrant[]> {
  const { level: wanted, ...others } = spec.params;
  if (spec.version !== undefined || Object.keys(others).some((key) => key !== 'nearest')) {
    throw new InputError(
      'A ladder takes no revision, and no parameters but "level" and "nearest", as in ladder.json:level=2.',
    );
  }
  const nearest = resolveParams({ nearest: { default: takesNearest } }, others).nearest as boolean;
  const ladder = checkLadderData(data, spec.source);
  const request = `take the nearest with ${spec.source}:nearest=true`;
  const pool = game?.rules ? calibratedFor(ladder.pools, game as Pool, { nearest, request }) : fullestPool(ladder);
  const places = chosenLevels(pool, wanted);
  const levels = places.map((place) => pool.levels[place]);
  // A built-in bot has a hash for each game.
  const played = game ?? { game: pool.game ?? DEFAULT_GAME };
  const found = await Promise.all(levels.map(({ spec: text }) => at(`Level "${text}"`, () => resolve(text, played))));
  if (levels.some((level, at) => hasChanged(level, found[at][0].version.code))) {
    const remedy = `"arena calibrate BOT --match ${spec.source}" finds the settings that restore its levels.`;
    tell?.(`Warning: the bots of ${spec.source} have changed since it was calibrated. ${remedy}`);
  } else if ((game?.rules ? [pool] : ladder.pools).some(({ verdict = 'pass' }) => verdict !== 'pass')) {
    tell?.(`Warning: the calibration of ${spec.source} did not pass. Check it again with "arena calibrate --check".`);
  }
  const id = sha256(JSON.stringify(data)).slice(0, 8);
  return found.map(([bot], at) => {
    const entrant = asLevel(bot, levels[at], ladder);
    const byRules = game?.rules
      ? undefined
      : { ladder: id, settings: settingsOf(ladder, places[at], bot.version), nearest };
    return { ...entrant, label: spec.label ?? entrant.label, ...(byRules && { byRules }) };
  });
}
