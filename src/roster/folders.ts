// A folder or a glob as a spec: it stands for the bots in it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, parse, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { attempt, InputError } from '../base/errors.ts';
import { isFolder, pathFrom } from '../files/files.ts';

const MODULE = /\.(?:[cm]?[jt]s|[jt]sx)$/i;
export const MANIFEST = /\.(ya?ml|json)$/i;
/** A glob's own ignore patterns would miss the paths that start above its folder. */
const NO_BOT =
  /(^|[\\/])(node_modules[\\/]|([^\\/]*\.(d|test|spec|config)\.[^\\/]*|(package|tsconfig|yardstick-)[^\\/]*\.json)$)/;
const NOT_SEARCHED = ['**/node_modules/**'];

/**
 * Leaves out the files that are plainly no bots. In doubt a file is a bot, so that a broken one is reported, but a file
 * that `mustSaySo` counts only if it has `defineBot` or a `command`.
 */
function botsAmong(files: readonly string[], base: string, mustSaySo: (file: string) => boolean): string[] {
  const texts = new Map(
    files
      .filter(
        (file) => (MODULE.test(file) || MANIFEST.test(file)) && !NO_BOT.test(relative(base, pathFrom(base, file))),
      )
      // A file that cannot be read is listed, and its load says why it fails.
      .map((file) => [file, attempt(() => readFileSync(pathFrom(base, file), 'utf8')) ?? '']),
  );
  const mentions = [...texts.values()].flatMap(
    (text) => text.match(/(?<=["'\s]\.{1,2}\/)[^"'\s]+|(?<=command["']?:.*)[\w.-]+/g) ?? [],
  );
  const used = new Set(mentions.map((path) => parse(path).name));
  const isBot = ([file, text]: [string, string]): boolean => {
    if (MANIFEST.test(file)) {
      if (/^\s*["']?command["']?\s*:|[{,]\s*"?command"?\s*:/im.test(text)) return true;
      return !mustSaySo(file) && /\.ya?ml$/i.test(file) && !/^\s*(checks|kind|bots|jobs)\s*:/im.test(text);
    }
    if (/export\s+default\s+defineBot\b/.test(text)) return true;
    return !mustSaySo(file) && !/\bdefineGame\s*\(/.test(text) && !used.has(parse(file).name);
  };
  return [...texts]
    .filter(isBot)
    .map(([file]) => file)
    .toSorted();
}

/** A glob skips these, though each may be a broken bot. Hidden ones are the lock files of editors, and are left out. */
function danglingLinksIn(folder: string): string[] {
  if (!isFolder(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isSymbolicLink() && !entry.name.startsWith('.') && !existsSync(join(folder, entry.name)))
    .map(({ name }) => name);
}

/** Modules and manifests in a folder, and in each folder just below it those that say what they are. */
export function botFilesIn(folder: string, base = '.'): string[] {
  const files = globSync(['*', '*/*'], { cwd: pathFrom(base, folder), ignore: NOT_SEARCHED, expandDirectories: false });
  const below = new Set(files.filter((file) => file.includes('/')).map((file) => join(folder, file)));
  return botsAmong(
    [...files, ...danglingLinksIn(pathFrom(base, folder))].map((file) => join(folder, file)),
    base,
    (file) => below.has(file),
  );
}

/** The specs of the bots in a folder or a glob, each with any parameters that follow it. */
export function expand(source: string, rest: string, base = '.'): string[] {
  const isGlob = !isFolder(pathFrom(base, source));
  const matches = isGlob
    ? globSync(source, { cwd: base, ignore: NOT_SEARCHED, absolute: parse(source).root !== '' })
    : [];
  const files = isGlob ? botsAmong(matches, base, () => false) : botFilesIn(source, base);
  if (files.length === 0)
    throw new InputError(`There is no module or manifest ${isGlob ? 'that matches' : 'in this folder'}.`);
  return files.map((file) => file + rest);
}
