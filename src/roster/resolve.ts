import { parse } from 'node:path';
import { blamingOption, didYouMean, InputError, located } from '../base/errors.ts';
import { isFile, pathFrom, requireFile } from '../files/files.ts';
import { profileOfGame, type GameId } from '../games/index.ts';
import { plays, SDK_VERSION, type BotProfile } from '../sdk/load.ts';
import { builtinNames, builtinPath, builtinProfile } from './builtins.ts';
import { bundleModule } from './bundle.ts';
import { entrantsOf, MAX_ENTRANTS, withDistinctLabels } from './entrants.ts';
import { boundToFolder, programCode, programName, splitCommand } from './program.ts';
import { parseSpec, type BotSpec } from './spec.ts';
import type { BotCode, BotVersion, Entrant } from './types.ts';

export interface RosterContext {
  /** Loads a module or starts a program, and throws an InputError if that fails. */
  inspect(code: BotCode): Promise<BotProfile>;
  /** The stored version of the bot `name` whose hash starts with `prefix`. */
  findStored(name: string, prefix: string): BotVersion;
  /** Relative paths start here; by default, in the working folder. */
  readonly folder?: string;
  /** The game that the bots must be able to play. */
  readonly game?: GameId;
}

type Unnamed = Omit<BotVersion, 'source'>;

async function loadModule(path: string, context: RosterContext): Promise<Unnamed> {
  requireFile(path, 'module');
  const code: BotCode = { kind: 'module', sdkVersion: SDK_VERSION, ...(await bundleModule(path)) };
  const profile = await context.inspect(code);
  return { name: profile.name ?? parse(path).name, code, profile };
}

function unknownBot(name: string, path: string): InputError {
  if (isFile(path)) return new InputError(`This is no .ts, .js or .yaml file. Run a program as "exec:COMMAND".`);
  const module = ['.ts', '.js', '.mjs'].find((extension) => isFile(path + extension));
  const hint = module ? ` Did you mean "${name}${module}"?` : didYouMean(name, builtinNames());
  return new InputError(`There is no such bot.${hint} Built in: ${builtinNames().join(', ')}.`);
}

async function loadVersion(spec: BotSpec, context: RosterContext): Promise<Unnamed> {
  const { folder } = context;
  const path = folder === undefined ? spec.source : pathFrom(folder, spec.source);
  if (spec.kind === 'name' && spec.version === undefined) {
    const name = spec.source.toLowerCase();
    if (!builtinNames().includes(name)) throw unknownBot(spec.source, path);
    const version = await loadModule(builtinPath(name), context);
    return { ...version, profile: builtinProfile(name, version.profile) };
  }
  if (spec.kind !== 'name' && spec.version !== undefined) {
    const { atRevision } = await import('./revision.ts');
    // A program runs from its files, whereas a module's bundle is all that is needed later.
    return atRevision({ path, revision: spec.version, keepsFiles: spec.kind === 'manifest' }, (source) =>
      loadVersion({ ...spec, source, version: undefined }, context),
    );
  }
  if (spec.kind === 'module') return loadModule(path, context);
  let version: Unnamed;
  if (spec.kind === 'name') version = context.findStored(spec.source, spec.version as string);
  else if (spec.kind === 'manifest') version = (await import('./manifest.ts')).readManifest(path);
  else {
    const code = programCode(splitCommand(spec.source), folder ?? '.');
    version = { name: programName(code), code, profile: { params: {} } };
  }
  await context.inspect(version.code);
  return version;
}

async function resolveSpec(text: string, context: RosterContext): Promise<Entrant[]> {
  const spec = parseSpec(text);
  const source = spec.kind === 'command' ? text : [spec.source, spec.version].filter(Boolean).join('@');
  const version = { source, ...(await loadVersion(spec, context)) };
  const { game } = context;
  if (game && !plays(version.profile, game.game)) {
    throw new InputError(
      `It does not play ${profileOfGame(game).title}; its games are: ${version.profile.games?.join(', ')}.`,
    );
  }
  return entrantsOf(spec, version);
}

/** Equal programs in two folders may load different files that nobody listed, so each must play its own. */
function withProgramsApart(entrants: readonly Entrant[]): Entrant[] {
  const folderOf = new Map<string, string>();
  return entrants.map((entrant) => {
    const { code } = entrant.version;
    if (code.kind !== 'program') return entrant;
    if (!folderOf.has(code.hash)) folderOf.set(code.hash, code.folder);
    if (folderOf.get(code.hash) === code.folder) return entrant;
    const own = boundToFolder(code);
    return { ...entrant, hash: own.hash, version: { ...entrant.version, code: own } };
  });
}

/** Turns specs into bots that are known to load, with distinct labels. A sweep gives several. */
export async function resolveRoster(specs: readonly string[], context: RosterContext): Promise<Entrant[]> {
  const results = await Promise.allSettled(specs.map((text) => resolveSpec(text, context)));
  const entrants = results.flatMap((result, index) => {
    if (result.status === 'fulfilled') return result.value;
    throw blamingOption(`bots.${index}`, located(`Bot "${specs[index]}"`, result.reason));
  });
  if (entrants.length > MAX_ENTRANTS) throw new InputError(`A run takes at most ${MAX_ENTRANTS} bots.`);
  return withDistinctLabels(withProgramsApart(entrants));
}

/** The same where each spec must name exactly one bot. */
export async function resolveEach(specs: readonly string[], context: RosterContext): Promise<Entrant[]> {
  const entrants = await resolveRoster(specs, context);
  if (entrants.length > specs.length) throw new InputError('A sweep names several bots, and this command takes none.');
  return entrants;
}
