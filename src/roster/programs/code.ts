// A program's identity.
import { accessSync, constants } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { InputError } from '../../base/errors.ts';
import { isFile, requireFile } from '../../files/files.ts';
import type { Params } from '../../sdk/params.ts';
import { sha256 } from '../hash.ts';
import type { ProgramCode } from '../types.ts';
import { filesHashOf, filesIn, hashInFolder, hashOfFile } from './files.ts';
import { isSource, sourcesIn } from './sources.ts';

/** What a manifest states, or the command alone. */
export interface Recipe extends Pick<
  ProgramCode,
  'command' | 'folder' | 'build' | 'env' | 'extras' | 'logsOtherLines'
> {
  /** Files, folders and globs. One that starts with "!" is left out. */
  readonly files?: readonly string[];
  /** Of its parameters. They count as a module's do, which stand in its code. */
  readonly defaults?: Params;
  /** Without a manifest, the folder is only where the command was given. */
  readonly ownsFolder?: boolean;
}

const slashed = (path: string): string => path.replaceAll(sep, '/');

function matchesOf(pattern: string, cwd: string): string[] {
  return globSync(pattern, { cwd, absolute: true, ignore: ['**/__pycache__'] }).map((path) => resolve(path));
}

function listedBy(pattern: string, folder: string): string[] {
  const matches = matchesOf(pattern, folder);
  if (matches.length > 0) return matches;
  if (!isDynamicPattern(pattern)) requireFile(resolve(folder, pattern), 'file');
  throw new InputError(`"${pattern}" matches no file in "${folder}".`);
}

/** Among the files that the commands of a program with a build name, those that the build may have written. */
function mayBeBuilt(path: string): boolean {
  if (/\.(jar|class|wasm|dll|exe|so|o|[cm]?js)$/.test(path)) return true;
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return isSource(path);
  }
}

/** The files that count besides those in `filesHash`. */
function coveredBy({ command, folder, build, ownsFolder, files = [] }: Recipe, counted: readonly string[]): string[] {
  const absolute = (paths: readonly string[]): string[] => paths.map((path) => resolve(folder, path));
  const named = absolute(filesIn([...command, ...[build ?? []].flat().flatMap((text) => text.split(/\s+/))], folder));
  const isInside = (path: string): boolean => path.startsWith(folder + sep);
  const homes = named.filter((path) => isSource(path) && !(ownsFolder && isInside(path))).map(dirname);
  const sources = [...new Set(ownsFolder || named.length === 0 ? [folder, ...homes] : homes)].flatMap(sourcesIn);
  const data = build ? named.filter((path) => !mayBeBuilt(path)) : [];
  const patterns = files.filter((file) => !file.startsWith('!') && !isFile(resolve(folder, file)));
  const unwanted = files.flatMap((file) => (file.startsWith('!') ? matchesOf(file.slice(1), folder) : []));
  const left = new Set([...absolute(counted), ...unwanted]);
  const all = new Set([...sources, ...data, ...patterns.flatMap((pattern) => listedBy(pattern, folder))]);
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
