// A program can open any file, so at a revision it is refused where it shows that it would get today's, or none.
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { attempt, InputError } from '../../base/errors.ts';
import { isFolder } from '../../files/files.ts';
import type { Checkout } from '../git/checkout.ts';
import { filesOfCheckout } from '../git/kept.ts';
import { isInside, isInstalled } from '../git/paths.ts';
import { requireOfRevision } from '../git/revision.ts';
import type { ProgramCode } from '../types.ts';
import { pathsOf } from './files.ts';
import { isSource } from './sources.ts';

function refuseFullPaths(place: string, texts: readonly string[], { root, tree }: Checkout): void {
  const paths = texts.flatMap((text) => text.split(root).slice(1)).map((rest) => /^[^\s"':;]*/.exec(rest)![0]);
  const own = paths.find((path) => /^([\\/]|$)/.test(path) && !isInstalled(path) && existsSync(tree + path));
  if (own === undefined) return;
  throw new InputError(`${place} names "${root}${own}", which is today's. Write the path from the manifest's folder.`);
}

/** Lends a command such as `.venv/bin/python` today's virtual environment, but not to a build, which might change it. */
export function lendEnvironment({ command, folder, build }: ProgramCode, { root, tree }: Checkout): boolean {
  const wanted = resolve(folder, command[0], '../..');
  const today = join(root, relative(tree, wanted));
  const isMissing = isInside(tree, wanted) && !existsSync(wanted) && existsSync(dirname(wanted));
  if (build || !isMissing || !existsSync(join(today, 'pyvenv.cfg'))) return false;
  attempt(() => symlinkSync(today, wanted, 'junction'));
  return true;
}

export function requireProgramOfRevision(code: ProgramCode, checkout: Checkout): void {
  const { root, tree } = checkout;
  const stated = [...code.command, code.build ?? [], ...Object.values(code.env ?? {}), ...code.files].flat();
  refuseFullPaths('Its manifest', stated, checkout);
  const files = pathsOf(code).filter((file) => isInside(tree, file));
  for (const source of files.filter(isSource)) refuseFullPaths(source, [readFileSync(source, 'utf8')], checkout);
  requireOfRevision(files, checkout);
  const lost = filesOfCheckout(checkout).find(
    (path) => isInside(code.folder, path) && isFolder(path) && !existsSync(join(root, relative(tree, path))),
  );
  if (lost) throw new InputError(`Its submodule ${lost} is gone from the working tree. Clone it to that place again.`);
}
