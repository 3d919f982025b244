// Turns the ladder that `--match` names into the bots that today's levels must equal.
import { InputError, orRefusal } from '../../base/errors.ts';
import { isFile } from '../../files/files.ts';
import { calibratedFor } from '../../games/calibrated.ts';
import type { Pool } from '../../games/index.ts';
import { entryOf } from '../../match/batch.ts';
import { optionError } from '../../options/errors.ts';
import { limitsFrom } from '../../options/settings.ts';
import { entrantsOf } from '../../roster/entrants.ts';
import type { Ladder, StoredLevel } from '../../roster/ladder-file.ts';
import { hasChanged, oldLevel } from '../../roster/levels.ts';
import { resolveEach } from '../../roster/resolve.ts';
import { parseSpec, specOf } from '../../roster/spec.ts';
import type { BotVersion, Entrant } from '../../roster/types.ts';
import { openYardstick } from '../../roster/yardstick.ts';
import { loadVersion, storedProfile } from '../../store/bots.ts';
import type { Session } from '../../tournament/session.ts';
import { changedParams } from '../axis.ts';
import { subjectOf, type CalibrateOptions, type MatchGoal, type OldLevel } from './plan.ts';

/** The code that a level was calibrated with: today's if that is the same, else the yardstick's, else the database's. */
async function oldVersion(session: Session, ladder: Ladder, level: StoredLevel, pool: Pool): Promise<BotVersion> {
  const roster = { ...session.roster(pool), folder: undefined };
  const today = await orRefusal(async () => (await resolveEach([level.spec], roster))[0].version);
  if (!(today instanceof Error || hasChanged(level, today.code))) return today;
  const kept = await orRefusal(async () => openYardstick(ladder, '.', roster)(level.hash));
  if (!(kept instanceof Error)) return kept;
  const { hash = '' } = level;
  const stored = isFile(session.dbPath) && storedProfile(session.db, hash) && loadVersion(session.db, hash);
  if (stored && !((await orRefusal(() => roster.inspect(stored.code))) instanceof Error)) return stored;
  throw new InputError(
    `The code that "${ladder.path}" was calibrated with is gone. ${kept.message} The database cannot supply it either. ` +
      `Give --db the one that made the ladder. Or restore that code for a while, and run ` +
      `"arena calibrate --check ${ladder.path} --out ${ladder.path}", which saves a yardstick.`,
  );
}

/** For each name, the place of its old level, or -1 for a new one. Names that are all new rename the levels. */
function placesOf(names: readonly string[], levels: readonly StoredLevel[]): number[] {
  const old = levels.map(({ name }, at) => name ?? `level-${at + 1}`);
  const places = names.map((name) => old.findIndex((each) => each.toLowerCase() === name.toLowerCase()));
  const known = places.filter((place) => place >= 0);
  if (known.length === 0 && names.length === old.length) return [...old.keys()];
  const fault =
    places[0] < 0 || places[places.length - 1] < 0
      ? 'must begin and end with old levels, since a new one lies between its neighbours'
      : known.some((place, at) => place < known[at - 1]) && 'must keep the order of the old levels';
  if (fault) throw optionError('names', `${fault}. They are: ${old.join(', ')}.`);
  return places;
}

/** A parameter that all old levels of this bot had alike keeps its value, unless today's spec states another. */
function withOldParams(bot: Entrant, spec: string, old: readonly Entrant[]): Entrant {
  const { name, source, profile } = bot.version;
  const kept = Object.entries(changedParams(old[0])).filter(
    ([key, value]) =>
      key in profile.params &&
      !(key in parseSpec(spec).params) &&
      old.every(({ version, params }) => version.name === name && params[key] === value),
  );
  const params = { ...Object.fromEntries(kept), ...changedParams(bot) };
  return kept.length === 0 ? bot : entrantsOf(parseSpec(specOf(source, params)), bot.version)[0];
}

/** The goal under one set of rules, with today's bot and the old bots that it is measured against. */
export async function matchGoalOf(
  session: Session,
  ladder: Ladder,
  pool: Pool,
  given: Entrant,
  options: CalibrateOptions,
): Promise<{ goal: MatchGoal; entrants: Entrant[] }> {
  const { names, param = ladder.param ?? undefined } = options;
  const { levels } = calibratedFor(ladder.pools, pool, { nearest: false, request: 'leave them out' });
  if (levels.length < 2) throw optionError('match', 'needs a ladder of two levels or more.');
  const versions = new Map<string, BotVersion>();
  const entrants: Entrant[] = [];
  for (const level of levels) {
    const key = level.hash ?? level.spec;
    const version = versions.get(key) ?? (await oldVersion(session, ladder, level, pool));
    versions.set(key, version);
    entrants.push(oldLevel(version, level, ladder));
  }
  const today = withOldParams(given, options.bots[0], entrants);
  // The run has the old ladder's limits, so those of the flags are for today's code alone.
  const flagged = Object.entries(limitsFrom(options)).filter(([, limit]) => limit !== null);
  const limits = { ...Object.fromEntries(flagged), ...today.limits };
  const subject = subjectOf(flagged.length > 0 ? { ...today, limits } : today, { ...options, param });
  const places = names ? placesOf(names, levels) : [...levels.keys()];
  const rival = (at: number, weight: number): OldLevel['rivals'][number] => ({
    bot: entryOf(entrants[places[at]]),
    weight,
  });
  const wanted = places.map((place, at): OldLevel => {
    if (place >= 0) {
      const { name, value } = levels[place];
      return { name, value: param === ladder.param ? value : undefined, rivals: [rival(at, 1)] };
    }
    // Several new levels in one gap divide it evenly.
    const below = places.findLastIndex((each, other) => other < at && each >= 0);
    const above = places.findIndex((each, other) => other > at && each >= 0);
    const share = (at - below) / (above - below);
    return { rivals: [rival(below, 1 - share), rival(above, share)] };
  });
  const named = wanted.map((level, at) => ({ ...level, name: names?.[at] ?? level.name }));
  return { goal: { kind: 'match', subject, levels: named }, entrants: [today, ...entrants] };
}
