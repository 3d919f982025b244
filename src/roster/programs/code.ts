// A program's identity.
import { constants, readFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { InputError } from '../../base/errors.ts';
import { isFile, isFolder, mayAccess, requireFile } from '../../files/files.ts';
import type { Params } from '../../sdk/params.ts';
import { repositoryFiles } from '../git/files.ts';
import { isInside, slashed } from '../git/paths.ts';
import { hashOfFile, sha256 } from '../hash.ts';
import type { ProgramCode } from '../types.ts';
import { filesHashOf, filesIn, hashInFolder } from './files.ts';
import { packageFinder } from './imported.ts';
import { isArenaFile, isSource, trackedIn, untrackedSourcesIn } from './sources.ts';

/** What a manifest states, or the command alone. */
export interface Recipe extends Pick<
  ProgramCode,
  'command' | 'folder' | 'build' | 'env' | 'extras' | 'logsOtherLines'
> {
  /** Files, folders and globs. One that starts with "!" is left out. */
  readonly files?: readonly string[];
  /** Of its parameters. They count as a module's do, which stand in its code. */
  readonly defaults?: Params;
  /** What its parameters are set to, since a value may name a file. */
  readonly values?: readonly string[];
  /** True for a manifest, whose folder holds the program. An `exec:` command only happens to be given in its folder. */
  readonly ownsFolder?: boolean;
}

const MAKEFILE = /^(GNU)?makefile$|\.mk$/i;
const PATH_IN_TEXT = /[\w.@+/-]+/g;
const WRITTEN_BY_MAKE = /^[^\t#=:\n]+(?=:(?!=))|(?<=>\s{0,9}|\s-o\s{1,9})[\w.@+/-]+/gm;

function matchesOf(pattern: string, cwd: string): string[] {
  const matches = globSync(pattern, { cwd, absolute: true }).map((path) => resolve(path));
  return matches.filter((path) => !path.split(sep).includes('__pycache__'));
}

function listedBy(pattern: string, folder: string): string[] {
  const matches = matchesOf(pattern, folder);
  if (matches.length > 0) return matches;
  if (!isDynamicPattern(pattern)) requireFile(resolve(folder, pattern), 'file');
  throw new InputError(`"${pattern}" matches no file in "${folder}".`);
}

/** Whether a build may have written a file that a command names. Otherwise it is data, which counts towards the hash. */
function mayBeBuilt(path: string): boolean {
  if (/\.(jar|class|wasm|dll|exe|so|o|[cm]?js)$/.test(path)) return true;
  return mayAccess(path, constants.X_OK) || isSource(path);
}

/** The files that a makefile names and does not write, whether git tracks them or not. */
function inputsOfMakefile(path: string): string[] {
  const text = readFileSync(path, 'utf8');
  const written = new Set(text.match(WRITTEN_BY_MAKE)?.flatMap((targets) => targets.split(/\s+/)));
  const named = [...new Set(text.match(PATH_IN_TEXT))].filter((word) => !written.has(word) && !isAbsolute(word));
  const inputs = named.map((word) => resolve(dirname(path), word)).filter(isFile);
  return inputs.filter((input) => (input.startsWith(dirname(path) + sep) ? !mayBeBuilt(input) : true));
}

/** What git tracks of the files, and of the folders outside the program's own, that a text names. */
function trackedNamedIn(text: string, bases: readonly string[], tracked: ReadonlySet<string>): string[] {
  const words = [...new Set(text.match(PATH_IN_TEXT))].filter((word) => word.includes('.'));
  const paths = words.flatMap((word) => bases.map((base) => resolve(base, word.replace(/^-[IL]/, ''))));
  const isBeside = (path: string): boolean => !isInside(bases[0], path) && !isInside(path, bases[0]);
  const folders = paths.filter((path) => isBeside(path) && isFolder(path));
  return [
    ...paths.filter((path) => tracked.has(path) && isFile(path)),
    ...folders.flatMap((path) => trackedIn(path, [...tracked])),
  ];
}

/** The files that count besides those in `filesHash`. */
function coveredBy(recipe: Recipe, counted: readonly string[]): string[] {
  const { command, folder, build, ownsFolder, files = [], values = [] } = recipe;
  const absolute = (paths: readonly string[]): string[] => paths.map((path) => resolve(folder, path));
  const named = absolute(filesIn([...command, ...[build ?? []].flat().flatMap((text) => text.split(/\s+/))], folder));
  const scripts = named.filter((path) => isSource(path) && !(ownsFolder && path.startsWith(folder + sep)));
  const homes = new Set([...(ownsFolder || named.length === 0 ? [folder] : []), ...scripts.map(dirname)]);
  // A program without sources has a folder too, but what lies beside it there counts only if git tracks it.
  const binaries = ownsFolder ? [] : absolute(filesIn(command.slice(0, 1), folder));
  const repositories = new Map([...homes, ...binaries.map(dirname)].map((home) => [home, repositoryFiles(home)]));
  const own = [...repositories].flatMap(([home, seen]) => [
    ...trackedIn(home, seen.tracked),
    ...(homes.has(home) ? untrackedSourcesIn(home, seen) : []),
  ]);
  const makefiles = build ? own.filter((path) => MAKEFILE.test(basename(path))) : [];
  const data = [...(build ? named.filter((path) => !mayBeBuilt(path)) : []), ...makefiles.flatMap(inputsOfMakefile)];
  const patterns = files.filter((file) => !file.startsWith('!') && !isFile(resolve(folder, file)));
  const listed = [...patterns.flatMap((pattern) => listedBy(pattern, folder)), ...absolute(values).filter(isFile)];
  const tracked = new Set([...repositories.values()].flatMap((seen) => seen.tracked));
  const ofBuild = trackedNamedIn([build ?? []].flat().join(' '), [folder], tracked);
  const all = new Set([...own, ...[...data, ...ofBuild].filter((path) => !isArenaFile(path)), ...listed]);
  const importedBy = packageFinder(folder, tracked);
  // The loop also reaches the sources that it adds, such as a header one folder up.
  for (const source of all) {
    const text = isSource(source) ? readFileSync(source, 'utf8') : '';
    for (const path of trackedNamedIn(text, [folder, dirname(source)], tracked)) all.add(path);
    for (const path of importedBy(text).flatMap((each) => trackedIn(each, [...tracked]))) all.add(path);
  }
  const built = build ? absolute(filesIn(command, folder)).filter((path) => mayBeBuilt(path) && !isSource(path)) : [];
  const unwanted = files.flatMap((file) => (file.startsWith('!') ? matchesOf(file.slice(1), folder) : []));
  const left = new Set([...absolute(counted), ...built, ...unwanted]);
  return [...all].filter((path) => !left.has(path));
}

export function programCode(recipe: Recipe): ProgramCode {
  const { command, build, env, extras, logsOtherLines } = recipe;
  const folder = resolve(recipe.folder);
  const files = (recipe.files ?? []).filter((file) => isFile(resolve(folder, file)));
  const named = build ? [] : filesIn(command, folder);
  const paths = coveredBy({ ...recipe, folder }, [...named, ...files]);
  const covered = paths.map((path) => [slashed(relative(folder, path)), hashOfFile(path)] as const);
  const filesHash = filesHashOf({ command, folder, files, build });
  // Seen from the script that is run, so that its folder may move.
  const script = named.map((file) => resolve(folder, file)).findLast(isSource);
  const home = script === undefined || recipe.ownsFolder ? folder : dirname(script);
  const contents = paths.map((path, at) => `${slashed(relative(home, path))} ${covered[at][1]}`).toSorted();
  const rest = { build, env, extras, defaults: recipe.defaults, contents: contents.length > 0 ? contents : undefined };
  const isPlain = Object.values(rest).every((part) => part === undefined);
  const hash = isPlain ? filesHash : sha256(JSON.stringify([filesHash, rest]));
  const launch = { command, folder, files, build, env, extras, logsOtherLines };
  const code: ProgramCode = { kind: 'program', hash, filesHash, ...launch, covered: Object.fromEntries(covered) };
  return named.length + files.length + covered.length > 0 ? code : { ...code, hash: hashInFolder(code) };
}

/** The command without its folders, such as "python3 bot.py". */
export function programName({ command }: ProgramCode): string {
  return command.map((word) => basename(word)).join(' ');
}
