// A repository's own packages are imported by name and not by path, through an editable install or a workspace.
import { basename, dirname, join } from 'node:path';
import { packageNameIn } from '../git/checkout.ts';
import { isInside } from '../git/paths.ts';

const PYTHON_IMPORT = /(?<=^[ \t]{0,99}from )\w+|(?<=^[ \t]{0,99}import )[\w., ]+/gm;
const NODE_IMPORT = /(?<=\b(?:from|import|require)[ (]?['"])(?:@[\w.-]+\/)?[\w.-]+/g;

/** Gives the folders of the tracked packages that a source imports. What lies in the program's `folder` comes first. */
export function packageFinder(folder: string, tracked: ReadonlySet<string>): (text: string) => string[] {
  const foldersWith = (name: string): string[] => [...tracked].filter((path) => basename(path) === name).map(dirname);
  const ofPython = foldersWith('__init__.py').filter((path) => !tracked.has(join(dirname(path), '__init__.py')));
  const packages = [
    ...ofPython.map((path) => ({ path, name: basename(path) })),
    ...foldersWith('package.json').map((path) => ({ path, name: packageNameIn(path) })),
  ];
  return (text) => {
    const words = text.match(PYTHON_IMPORT)?.flatMap((list) => list.split(/[., ]+/)) ?? [];
    return [...new Set([...words, ...(text.match(NODE_IMPORT) ?? [])])].flatMap((word) => {
      const found = packages.filter(({ name }) => name === word).map(({ path }) => path);
      return tracked.has(join(folder, `${word}.py`)) || found.some((path) => isInside(folder, path)) ? [] : found;
    });
  };
}
