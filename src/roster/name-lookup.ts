// Which players a name means. Filters, anchors and specs all read names here, so each takes whatever was printed.
import { resolve } from 'node:path';
import { InputError } from '../base/errors.ts';
import { formatName, parseName, versionless, type Labelled } from './names.ts';
import { statedLimits } from './odds.ts';
import { describeInherited, type LimitedEntry } from './players.ts';

/** What is known of one version under all its hashes. */
export interface Aliases {
  /** Its hashes, and the commits that hold it. */
  readonly ids: string[];
  /** Each as it was played, with any "@" and revision. */
  readonly paths: string[];
}

export type AliasesOf = (hash: string) => Aliases;

/** A player under its printed label, with the entries that it has played as. */
export interface Named extends LimitedEntry {
  readonly entries: readonly Labelled[];
}

/** A name is read as a label, or else as the name that a bot declares, or else as a path. */
export type Reading = 'label' | 'bot' | 'path';

type Test = (player: Named) => boolean;

function hasId({ ids }: Aliases, start: string): boolean {
  return ids.some((id) => id.startsWith(start.toLowerCase()));
}

/** A path with any version and parameters, as in "./bot.ts@HEAD:depth=3". A revision matches as it was typed. */
function hasPath(player: Named, text: string, aliases: Aliases): boolean {
  const { base, version, params = '', copy } = parseName(text);
  const isAt = (wanted: string, played: string): boolean => /[./]/.test(played) && resolve(wanted) === resolve(played);
  const isVersion = version !== undefined && hasId(aliases, version);
  const isPlace = (path: string): boolean =>
    isAt(formatName({ base, version, copy }), path) || (isVersion && isAt(base, parseName(path).base));
  const values = Object.entries({ ...statedLimits(player.limits), ...player.params }).map((pair) => pair.join('='));
  const pairs = params.split(',').filter((pair) => pair !== '' && !pair.startsWith('name='));
  return aliases.paths.includes(text) || (aliases.paths.some(isPlace) && pairs.every((pair) => values.includes(pair)));
}

/** Each reading's tests, the strictest first. */
function testsOf(text: string, aliasesOf: AliasesOf): Record<Reading, Test[]> {
  const { version, conditions, ...parts } = parseName(text);
  const [plain, unconditioned] = [formatName(parts), formatName({ ...parts, version })];
  const hasConditions: Test = (player) => conditions === undefined || describeInherited(player) === conditions;
  const enteredAs =
    (isWanted: (entry: Labelled) => boolean): Test =>
    (player) =>
      hasConditions(player) && player.entries.some(isWanted);
  const isVersion = ({ hash }: Labelled): boolean => version === undefined || hasId(aliasesOf(hash), version);
  const isPlain = (entry: Labelled): boolean => formatName(versionless(entry)) === plain;
  return {
    label: [
      enteredAs((entry) => version !== undefined && isVersion(entry) && isPlain(entry)),
      ({ label }) => label === text,
      ({ entries }) => entries.some(({ label }) => label === text),
      enteredAs(({ label }) => label === unconditioned),
    ],
    bot: [
      enteredAs((entry) => isVersion(entry) && (entry.name?.toLowerCase() === plain.toLowerCase() || isPlain(entry))),
    ],
    path: [(player) => hasConditions(player) && hasPath(player, unconditioned, aliasesOf(player.hash))],
  };
}

/** The first reading that finds any wins, so that "mcts" need not also find "mcts:playouts=10". */
export function playersNamed<Candidate extends Named>(
  text: string,
  players: readonly Candidate[],
  aliasesOf: AliasesOf,
  readings: readonly Reading[] = ['label', 'bot', 'path'],
): Candidate[] {
  const tests = testsOf(text, aliasesOf);
  const test = readings.flatMap((reading) => tests[reading]).find((each) => players.some(each));
  return test ? players.filter(test) : [];
}

/** For where a name must mean one player. */
export function onlyPlayer(text: string, players: readonly Named[], aliasesOf: AliasesOf): Named | undefined {
  const printed = players.find(({ label }) => label === text);
  const found = printed ? [printed] : playersNamed(text, players, aliasesOf);
  if (found.length < 2) return found[0];
  const choices = found.slice(-10).map(({ label }) => label);
  throw new InputError(`"${text}" names several bots: ${choices.join(', ')}.`);
}

/** Whether the entry itself has this name, as its label or its bot's. Other entries of its player do not count. */
export function bearsName(entry: Labelled, text: string): boolean {
  const { base } = parseName(text);
  return base === parseName(entry.label).base || base === entry.name;
}
