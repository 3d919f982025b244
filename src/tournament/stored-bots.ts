// The stored bot that a spec means.
import { InputError } from '../base/errors.ts';
import { limitsOf } from '../match/limits.ts';
import { identityOf, shortHash } from '../match/record.ts';
import { formatName, parseName } from '../roster/names.ts';
import { playersNamed, type AliasesOf, type Named } from '../roster/name-lookup.ts';
import type { StoredPlayer } from '../roster/resolve.ts';
import { NO_LIMITS } from '../sdk/bot.ts';
import { resolveParams } from '../sdk/params.ts';
import { aliasesReader, listBots, loadVersion } from '../store/bots.ts';
import type { Database } from '../store/database.ts';
import { playersOf } from '../store/players.ts';
import { listRuns, oldestFirst } from '../store/runs.ts';

function listOf(players: readonly Named[]): string {
  const names = players.map(({ name = '', hash }) => formatName({ base: name, version: shortHash(hash) }));
  return [...new Set(names)].slice(-10).join(', ');
}

function checkOneVersion(prefix: string, found: readonly Named[], aliasesOf: AliasesOf): void {
  if (new Set(found.map(({ hash }) => aliasesOf(hash))).size === 1) return;
  throw new InputError(`Several stored versions start with "${prefix}": ${listOf(found)}.`);
}

/** With the parameters and limits that it had under this label. */
function lastPlayedAs(db: Database, text: string, aliasesOf: AliasesOf): StoredPlayer | undefined {
  const runs = oldestFirst(listRuns(db).filter(({ variesOneBot, config }) => !variesOneBot && !config.isLog));
  const found = playersNamed(text, playersOf(db, runs).players, aliasesOf, ['label']);
  const ofRun = new Map(found.map((player) => [player.run, player]));
  const player = ofRun.get(runs.findLast(({ id }) => ofRun.has(id))?.id ?? 0);
  if (!player) return undefined;
  const { version, conditions } = parseName(text);
  const wasPrinted = found.every(({ entries }) => entries.some(({ label }) => label === text));
  if (version !== undefined && !wasPrinted) checkOneVersion(version, found, aliasesOf);
  const stated = Object.entries(limitsOf(player, player.runLimits)).filter(([, limit]) => limit !== null);
  const limits = conditions !== undefined && stated.length > 0 ? Object.fromEntries(stated) : player.limits;
  const { hash, ...settings } = identityOf({ ...player, limits });
  return { version: loadVersion(db, hash, player.run), ...settings };
}

/** `NAME@VERSION` with its default parameters, whatever labels it has played under. */
function storedVersion(db: Database, text: string, aliasesOf: AliasesOf): StoredPlayer | undefined {
  const { base, version: prefix } = parseName(text);
  if (prefix === undefined || text !== formatName({ base, version: prefix })) return undefined;
  const all = listBots(db).map(({ name, hash }): Named => {
    const entry = { label: name, name, hash, params: {} };
    return { ...entry, runLimits: NO_LIMITS, entries: [entry] };
  });
  const named = playersNamed(base, all, aliasesOf, ['bot']);
  if (named.length === 0) return undefined;
  const found = playersNamed(text, named, aliasesOf, ['bot']);
  if (found.length === 0) throw new InputError(`No stored version starts with "${prefix}". Stored: ${listOf(named)}.`);
  checkOneVersion(prefix, found, aliasesOf);
  const version = loadVersion(db, found[found.length - 1].hash);
  return { version, params: resolveParams(version.profile.params, {}) };
}

/** A path is no such name: it means what its file holds now. */
export function findNamed(db: Database, text: string): StoredPlayer | undefined {
  const aliasesOf = aliasesReader(db);
  return lastPlayedAs(db, text, aliasesOf) ?? storedVersion(db, text, aliasesOf);
}
