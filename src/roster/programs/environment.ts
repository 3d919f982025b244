// The variables that a program and its build start with. At a revision, none of them may lead to today's code.
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { SECRET_VARIABLE } from '../../base/defaults.ts';
import { packagePath } from '../../files/package.ts';
import type { Checkout } from '../git/checkout.ts';
import { withoutGitContext } from '../git/git.ts';
import { keptCheckoutAt } from '../git/kept.ts';
import { pathWithin } from '../git/paths.ts';
import type { ProgramCode } from '../types.ts';

/** A path into the repository leads to the checkout, where that has it. A virtual environment, say, stays today's. */
function redirected(paths: string, { root, tree }: Checkout): string {
  const redirect = (path: string): string => {
    const within = isAbsolute(path) ? pathWithin(root, path) : undefined;
    return within !== undefined && existsSync(join(tree, within)) ? join(tree, within) : path;
  };
  return paths.split(delimiter).map(redirect).join(delimiter);
}

/** The manifest's own variables win over `defaults`. */
export function environmentOf(
  { folder, env }: Pick<ProgramCode, 'folder' | 'env'>,
  defaults: NodeJS.ProcessEnv = {},
): NodeJS.ProcessEnv {
  const all: NodeJS.ProcessEnv = { ...withoutGitContext(), [SECRET_VARIABLE]: undefined, ...defaults, ...env };
  const checkout = keptCheckoutAt(folder);
  if (!checkout) return all;
  for (const [name, value] of Object.entries(all)) all[name] = value && redirected(value, checkout);
  // Python runs the sitecustomize.py in there at its start, which redirects editable installs.
  const PYTHONPATH = [packagePath('src/roster/programs/python'), all.PYTHONPATH].filter(Boolean).join(delimiter);
  return { ...all, PYTHONPATH, ARENA_WORKING_TREE: checkout.root, ARENA_CHECKOUT: checkout.tree };
}
