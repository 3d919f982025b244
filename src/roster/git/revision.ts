// A bot as it was at a git revision: it plays that revision's code and data, or is refused.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { isFile } from '../../files/files.ts';
import { packagePath } from '../../files/package.ts';
import { removeScratch, scratchFolder } from '../../files/scratch.ts';
import { checkOut, type Checkout } from './checkout.ts';
import { commitOf } from './git.ts';
import { distrustCheckout, keepCheckout, keptCheckoutAt } from './kept.ts';
import { isInside, isInstalled, placeInRepository, slashed } from './paths.ts';

const LFS_POINTER = { start: 'version https://git-lfs.github.com/spec/', maxBytes: 1024 };

function isLfsPointer(file: string): boolean {
  return (
    isFile(file) &&
    statSync(file).size < LFS_POINTER.maxBytes &&
    readFileSync(file, 'latin1').startsWith(LFS_POINTER.start)
  );
}

/** Throws an InputError unless each of a bot's files is the revision's own, or lies outside the repository. */
export function requireOfRevision(files: readonly string[], checkout: Checkout): void {
  const { root, tree } = checkout;
  for (const file of files) {
    const kept = keptCheckoutAt(file);
    if ((kept ?? isInside(tree, file)) && isLfsPointer(file)) {
      if (kept) distrustCheckout(kept);
      throw new InputError(
        `"${pathsInCheckouts([file], checkout).join()}" is a git-lfs pointer there, and not the file. Run "git lfs install" and "git lfs fetch --all", and unset GIT_LFS_SKIP_SMUDGE.`,
      );
    }
    const isOfPackage = isInstalled(file) || isInside(packagePath('bots'), file);
    if (isInside(root, file) && !kept && !isInside(tree, file) && !isOfPackage) {
      throw new InputError(`It uses "${file}", which is today's. Name that file by a relative path.`);
    }
  }
}

/** As git names them, without those that lie elsewhere. */
export function pathsInCheckouts(files: readonly string[], checkout: Checkout): string[] {
  const paths = files.map((file) => slashed(relative((keptCheckoutAt(file) ?? checkout).tree, file)));
  return paths.filter((path) => !path.startsWith('../'));
}

/** Checks a revision out, and gives `load` the path of the bot's file in it. Unless it `keepsFiles`, they are then removed. */
export async function atRevision<T>(
  { path, revision, keepsFiles }: { path: string; revision: string; keepsFiles: boolean },
  load: (path: string, checkout: Checkout) => Promise<T>,
): Promise<T> {
  const { root, file } = placeInRepository(resolve(path));
  const commit = commitOf(root, revision);
  const scratch = keepsFiles ? undefined : realpathSync(scratchFolder('revision'));
  const checkout = scratch === undefined ? keepCheckout(root, commit) : { root, commit, tree: join(scratch, 'tree') };
  const { tree } = checkout;
  try {
    if (scratch !== undefined) checkOut(checkout);
    if (!isFile(join(tree, file))) throw new InputError(`The revision "${revision}" has no file "${file}".`);
    return await load(join(tree, file), checkout);
  } catch (error) {
    if (error instanceof InputError) {
      // Places are named as git names them, such as HEAD:bots/mine.ts.
      for (const place of [relative('.', tree), tree].toSorted((one, other) => other.length - one.length))
        error.message = error.message.replaceAll(place + sep, `${revision}:`);
    }
    throw error;
  } finally {
    if (scratch !== undefined) removeScratch(scratch);
  }
}
