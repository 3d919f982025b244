// Which players a name means. Filters, anchors and specs all read names here, so each takes whatever was printed.
import { resolve } from 'node:path';
import { InputError } from '../base/errors.ts';
import { limitsOf, type OwnLimits } from '../match/limits.ts';
import { identityOf, shortHash } from '../match/record.ts';
import { statedLimits } from '../roster/odds.ts';
import { describeInherited, versionless } from '../roster/players.ts';
import type { StoredPlayer } from '../roster/resolve.ts';
import { aliasesIn, loadVersion, type Aliases } from './bots.ts';
import type { Database } from './database.ts';
import { playersOf, type Player } from './players.ts';
import { listRuns } from './runs.ts';

type Test = (player: Player) => boolean;
export type AliasesOf = (hash: string) => Aliases;

/** The limits at the end of "mine [5 nodes]", and the copy that may follow them. */
const CONDITIONS = / \[([^[\]]+)\](#\d+)?$/;
/** The first release put the hash after the parameters, and after a revision. */
const VERSIONS = [/@([\da-f]+)(?=:|#\d+$|$)(?!.*@[\da-f]{8})/is, /@([^@:#]+)/s];

function hasId({ ids }: Aliases, start: string): boolean {
  return ids.some((id) => id.startsWith(start.toLowerCase()));
}

function labelTests(text: string, aliasesOf: AliasesOf): { exact: Test[]; loose: Test[] } {
  const hasLabel =
    (label: string): Test =>
    ({ entries }) =>
      entries.some((entry) => entry.label === label);
  const hasName =
    (name: string): Test =>
    ({ entries }) =>
      entries.some((entry) => entry.name === name || versionless(entry) === name);
  const match = VERSIONS.map((pattern) => pattern.exec(text)).find((each) => each !== null);
  if (!match) return { exact: [({ label }) => label === text, hasLabel(text)], loose: [hasName(text)] };
  const plain = text.slice(0, match.index) + text.slice(match.index + match[0].length);
  const isVersion: Test = ({ hash }) => hasId(aliasesOf(hash), match[1]);
  const isPlain: Test = ({ entries }) => entries.some((entry) => entry.label === plain || versionless(entry) === plain);
  return {
    exact: [(player) => isVersion(player) && isPlain(player), ({ label }) => label === text, hasLabel(text)],
    loose: [(player) => isVersion(player) && hasName(plain)(player), hasName(text)],
  };
}

/** A path with any version and parameters, as in "./bot.ts@HEAD:depth=3". A revision finds whatever it once meant. */
function pathTest(text: string, aliasesOf: AliasesOf): Test {
  const [, path = '', params = ''] = /^(.*?)(?::([\w.-]+=.*))?$/s.exec(text) as (string | undefined)[];
  const [, file, id] = /^(.*)@([\da-f]+)$/is.exec(path) ?? [];
  const pairs = params.split(',').filter((pair) => pair !== '' && !pair.startsWith('name='));
  const isAt = (wanted: string, played: string): boolean => /[./]/.test(played) && resolve(wanted) === resolve(played);
  return (player) => {
    const aliases = aliasesOf(player.hash);
    const isVersion = id !== undefined && hasId(aliases, id);
    const values = Object.entries({ ...statedLimits(player.limits), ...player.params }).map((each) => each.join('='));
    return (
      aliases.paths.some(
        (each) => each === text || isAt(path, each) || (isVersion && isAt(file, each.replace(/@[^@]*$/, ''))),
      ) && pairs.every((pair) => values.includes(pair))
    );
  };
}

function firstFitting(players: readonly Player[], tests: readonly Test[]): Player[] {
  return players.filter(tests.find((test) => players.some(test)) ?? (() => false));
}

/** Tries the text as it is, and then with the limits in its brackets. */
function withConditions(
  text: string,
  players: readonly Player[],
  find: (text: string, among: readonly Player[]) => Player[],
): Player[] {
  const found = find(text, players);
  const [suffix, conditions, copy = ''] = CONDITIONS.exec(text) ?? [];
  if (found.length > 0 || suffix === undefined) return found;
  return find(
    text.slice(0, -suffix.length) + copy,
    players.filter((player) => describeInherited(player) === conditions),
  );
}

/** A label wins over a name, so that "mcts" need not also find "mcts:playouts=10". */
export function playersNamed(text: string, players: readonly Player[], aliasesOf: AliasesOf): Player[] {
  return withConditions(text, players, (name, among) => {
    const { exact, loose } = labelTests(name, aliasesOf);
    return firstFitting(among, [...exact, ...loose, pathTest(name, aliasesOf)]);
  });
}

export function aliasesReader(db: Database): AliasesOf {
  let all: Map<string, Aliases> | undefined;
  return (hash) => (all ??= aliasesIn(db)).get(hash) as Aliases;
}

/** For where a name must mean one player. */
export function onlyPlayer(text: string, players: readonly Player[], aliasesOf: AliasesOf): Player | undefined {
  const printed = players.find(({ label }) => label === text);
  const found = printed ? [printed] : playersNamed(text, players, aliasesOf);
  if (found.length < 2) return found[0];
  throw new InputError(
    `"${text}" names several bots: ${found
      .slice(-10)
      .map(({ label }) => label)
      .join(', ')}.`,
  );
}

/** The bot that was last played under a name. A path is no such name: it means what its file holds now. */
export function findNamed(db: Database, text: string): StoredPlayer | undefined {
  const aliasesOf = aliasesReader(db);
  const { players } = playersOf(
    db,
    listRuns(db).filter(({ kind }) => kind !== 'tune'),
  );
  const found = withConditions(text, players, (name, among) => firstFitting(among, labelTests(name, aliasesOf).exact));
  const player = found.toSorted((one, other) => one.run - other.run).at(-1);
  if (!player) return undefined;
  const versions = new Set(found.map(({ hash }) => aliasesOf(hash)));
  const wasPrinted = found.every(({ entries }) => entries.some(({ label }) => label === text));
  if (versions.size > 1 && !wasPrinted && /@[\da-f]+$/i.test(text)) {
    const choices = new Set(found.map(({ name, hash }) => `${name}@${shortHash(hash)}`));
    throw new InputError(`It names several stored versions: ${[...choices].slice(-10).join(', ')}.`);
  }
  const stated = Object.entries(limitsOf(player, player.runLimits)).filter(([, limit]) => limit !== null);
  const limits: OwnLimits | undefined =
    CONDITIONS.test(text) && stated.length > 0 ? Object.fromEntries(stated) : player.limits;
  const { hash, ...settings } = identityOf({ ...player, limits });
  return { version: loadVersion(db, hash, player.run), ...settings };
}
