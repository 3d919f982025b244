// Where a path lies in a repository.
import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { git, rootOf } from './git.ts';

export const slashed = (path: string): string => path.replaceAll(sep, '/');

export function ancestorsOf(path: string): string[] {
  return dirname(path) === path ? [] : [dirname(path), ...ancestorsOf(dirname(path))];
}

/** The file, and even its folder, may be gone from the working tree. */
function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), relative(dirname(path), path));
}

export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

export function isInstalled(path: string): boolean {
  return path.split(sep).includes('node_modules');
}

/** Links are followed only as far as the repository, since those inside it may have led elsewhere at a revision. */
export function pathWithin(root: string, path: string): string | undefined {
  const entrance = [path, ...ancestorsOf(path)].findLast((each) => isInside(root, realPath(each)));
  return entrance && join(relative(root, realPath(entrance)), relative(entrance, path));
}

export function placeInRepository(path: string): { root: string; file: string } {
  const folderOf = (each: string): string => ancestorsOf(each).find(existsSync) as string;
  const root = realpathSync(rootOf(folderOf(path)) ?? git(folderOf(realPath(path)), ['rev-parse', '--show-toplevel']));
  return { root, file: pathWithin(root, path) ?? relative(root, realPath(path)) };
}
