import { allInOrder, at, attempt, didYouMean, forOption, InputError, messageOf, orRefusal } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import { isFile, isFolder, pathFrom } from '../files/files.ts';
import { profileOfGame, type GameId, type Pool } from '../games/index.ts';
import { shortHash, type BotIdentity } from '../match/record.ts';
import { plays, refusalOf } from '../sdk/profile.ts';
import { builtinNames } from './builtins.ts';
import { entrantsOf, MAX_ENTRANTS, withDistinctLabels } from './entrants.ts';
import { ladderDataOf } from './ladder.ts';
import { isToldApart } from './names.ts';
import { hashInFolder } from './programs/files.ts';
import { withVersionsApart } from './players.ts';
import { parseSpec, type BotSpec } from './spec.ts';
import type { BotVersion, Entrant, Loader } from './types.ts';
import { builtinVersion, commandVersion, fileVersion, type Unnamed } from './versions.ts';

/** A stored bot, with the parameters and limits that go with the name that it was asked for by. */
export interface StoredPlayer extends Omit<BotIdentity, 'hash'> {
  readonly version: BotVersion;
}

export interface RosterContext extends Loader {
  /** The bot that the arena has printed this name for, if there is a database and it has one. */
  findNamed(name: string): StoredPlayer | undefined;
  readonly tell?: (news: string) => void;
  /** Relative paths start here; by default, in the working folder. */
  readonly folder?: string;
  /** The game that the bots must be able to play. With rules, a ladder gives its levels for those. */
  readonly game?: GameId & Partial<Pool>;
  /** Whether a ladder gives the levels for its nearest rules, where its spec does not say. */
  readonly takesNearest?: boolean;
}

function unknownBot(name: string, path: string): InputError {
  if (isFile(path)) return new InputError(`This is no .ts, .js or .yaml file. Run a program as "exec:COMMAND".`);
  const module = ['.ts', '.js', '.mjs'].find((extension) => isFile(path + extension));
  const hint = module ? ` Did you mean "${name}${module}"?` : didYouMean(name, builtinNames());
  return new InputError(`There is no such bot.${hint} Built in: ${builtinNames().join(', ')}.`);
}

function isBuiltin({ kind, source, version }: BotSpec): boolean {
  return kind === 'name' && version === undefined && builtinNames().includes(source.toLowerCase());
}

function pathOf({ source }: BotSpec, { folder }: RosterContext): string {
  return folder === undefined ? source : pathFrom(folder, source);
}

/** A file, a command and a built-in bot win over a stored name, which may look like anything. */
function mayBeStoredName(text: string, context: RosterContext): boolean {
  const spec = attempt(() => parseSpec(text));
  if (spec?.kind === 'name') return !isBuiltin(spec) || isToldApart(text);
  return !spec || (spec.kind !== 'command' && !isFile(pathOf(spec, context)));
}

/** Checks that a stored version still loads. */
async function inspected(version: BotVersion, name: string, context: RosterContext): Promise<BotVersion> {
  await context.inspect(version.code);
  const full = `${version.name}@${shortHash(version.code.hash)}`;
  // A user who only left out ".ts" must be told that this is a stored version, and not today's file or HEAD.
  if (!/@[\da-f]+\b/i.test(name))
    context.tell?.(`"${name}" is the stored ${full}, first entered as ${version.source}.`);
  return { ...version, source: full };
}

async function entrantsNamed(text: string, context: RosterContext): Promise<Entrant[]> {
  const named = mayBeStoredName(text, context) ? context.findNamed(text) : undefined;
  if (named) {
    const { version, ...settings } = named;
    return [{ label: text, hash: version.code.hash, ...settings, version: await inspected(version, text, context) }];
  }
  const spec = parseSpec(text);
  const source = spec.kind === 'command' ? text : [spec.source, spec.version].filter(Boolean).join('@');
  if (spec.kind === 'name' && !isBuiltin(spec)) {
    const base = context.findNamed(source);
    if (!base) throw unknownBot(spec.source, pathOf(spec, context));
    return entrantsOf(spec, await inspected(base.version, source, context), source, base);
  }
  let version: Unnamed;
  if (spec.kind === 'name') version = await builtinVersion(spec.source.toLowerCase(), context, context.game?.game);
  else if (spec.kind === 'command') version = await commandVersion(spec.source, context.folder ?? '.', context);
  else version = await fileVersion(spec, pathOf(spec, context), context);
  const commit = spec.version === undefined ? '' : `@${shortHash(version.origin?.commit as string)}`;
  return entrantsOf(spec, { ...version, source }, version.name + commit);
}

/** A folder or a glob gives a spec for each of its bots. Any other spec gives itself. */
export async function expandSpec(text: string, folder = '.'): Promise<string[]> {
  const [, source, rest] = /^(.*?)((?::[\w.-]+=.*)?)$/s.exec(text.trim()) as string[];
  const path = pathFrom(folder, source);
  const isOther =
    /^exec:/i.test(source) || source === '' || isFile(path) || builtinNames().includes(source.toLowerCase());
  if (isOther || !(isFolder(path) || /[*?].*\.|\/\*+$|^\*$/.test(source))) return [text];
  const { botFilesIn, expand } = await import('./folders.ts');
  // A stored bot may have the name of a folder that holds none.
  return /^[\w-]+$/.test(source) && botFilesIn(source, folder).length === 0 ? [text] : expand(source, rest, folder);
}

async function resolveSpec(text: string, context: RosterContext): Promise<Entrant[]> {
  const specs = await expandSpec(text, context.folder);
  if (specs[0] === text) return resolveOne(text, context);
  const results = await allInOrder(specs.map((spec) => orRefusal(() => at(spec, () => resolveOne(spec, context)))));
  const problems = results.filter((result) => result instanceof Error);
  if (problems.length > 0) throw new InputError(problems.map(messageOf).join('\n'));
  return (results as Entrant[][]).flat();
}

async function resolveOne(text: string, context: RosterContext): Promise<Entrant[]> {
  const spec = mayBeStoredName(text, context) ? undefined : parseSpec(text);
  const ladder = spec && ladderDataOf(spec, context.folder);
  const levelNamed = (level: string, game: GameId): Promise<Entrant[]> => entrantsNamed(level, { ...context, game });
  const entrants = ladder
    ? await (await import('./levels.ts')).levelsOf(spec, ladder, levelNamed, context)
    : await entrantsNamed(text.trim(), context);
  const { game } = context;
  const { version } = entrants.find((each) => game && !plays(each.version.profile, game.game)) ?? {};
  if (game && version) throw new InputError(`It ${refusalOf(version.profile, profileOfGame(game).title)}`);
  return entrants;
}

/** Open bots with one hash in two folders may find different files there, so each must play its own. */
export function withFoldersApart(entrants: readonly Entrant[]): Entrant[] {
  const firstFolders = new Map<string, string | undefined>();
  return entrants.map((entrant) => {
    const { code, origin } = entrant.version;
    if (cached(firstFolders, code.hash, () => code.folder) === code.folder) return entrant;
    const hash = hashInFolder({ hash: code.hash, folder: code.folder ?? process.cwd() });
    // A working tree that may differ from its commit must not answer to that commit's name.
    const edited = origin?.commit && origin.revision === null && { origin: { ...origin, dirty: true } };
    return { ...entrant, hash, version: { ...entrant.version, ...edited, code: { ...code, hash } } };
  });
}

/** Turns specs into bots that are known to load, with distinct labels. A sweep gives several. */
export async function resolveRoster(specs: readonly string[], context: RosterContext): Promise<Entrant[]> {
  const entrantsAt = (text: string, index: number): Promise<Entrant[]> =>
    forOption(`bots.${index}`, () => at(`Bot "${text}"`, () => resolveSpec(text, context)));
  const entrants = (await allInOrder(specs.map(entrantsAt))).flat();
  if (entrants.length > MAX_ENTRANTS) throw new InputError(`A run takes at most ${MAX_ENTRANTS} bots.`);
  return withDistinctLabels(
    withVersionsApart(withFoldersApart(entrants).map((each) => ({ ...each, name: each.version.name }))),
  );
}

/** The same where each spec must name exactly one bot. */
export async function resolveEach(specs: readonly string[], context: RosterContext): Promise<Entrant[]> {
  const entrants = await resolveRoster(specs, context);
  if (entrants.length > specs.length)
    throw new InputError(
      'A sweep, a folder or a ladder names several bots, where one is needed. Choose a level of a ladder as in ladder.json:level=2.',
    );
  return entrants;
}
