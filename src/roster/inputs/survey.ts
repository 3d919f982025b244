// Finds an open module's inputs, and gives it the hash that covers them.
import { randomUUID } from 'node:crypto';
import { relative, resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { isFile } from '../../files/files.ts';
import type { Checkout } from '../git/checkout.ts';
import { changesSince, repositoryFiles } from '../git/files.ts';
import { keepCheckout } from '../git/kept.ts';
import { isInside } from '../git/paths.ts';
import { requireOfRevision } from '../git/revision.ts';
import { hashOfFile, sha256 } from '../hash.ts';
import { listFiles } from '../programs/files.ts';
import type { Inspection, Loader, ModuleCode } from '../types.ts';
import { keyOfFile, placeOf } from './inputs.ts';
import { filesNamedIn, LOADS_MODULES, STARTS_PROGRAMS } from './named.ts';

const USES_FILES = /"(node:)?(fs|module)(\/promises)?"/;

/** `sources` are the files of the module's bundle. */
type Revision = Checkout & { readonly sources: readonly string[] };

/** A file that git does not track counts only if it is surely read, and a revision cannot have it. */
function namedFiles(text: string, checkout: Checkout | undefined): string[] {
  const today = filesNamedIn(text, '.');
  const then = checkout ? filesNamedIn(text, placeOf('.', checkout)) : [];
  const tracked = new Set(today.length > 0 ? repositoryFiles(checkout?.root ?? '.').tracked : []);
  const counted = today.filter(({ path, isSurelyRead }) => isSurelyRead || tracked.has(resolve(path)));
  const isThere = (path: string): boolean => isFile(placeOf(path, checkout));
  const missing = counted.find(({ path }) => !isThere(path) && !tracked.has(resolve(path)));
  if (missing) throw new InputError(`It names "${missing.path}", which git does not track, so no revision has it.`);
  const ofRevision = then.filter(({ path }) => checkout && isInside(checkout.tree, placeOf(path, checkout)));
  return [...counted, ...ofRevision].map(({ path }) => keyOfFile(path)).filter(isThere);
}

/** Another program, a package's native code or Node's loader reads today's files, and the arena cannot lead it to the revision's. */
function requireSameFiles(code: ModuleCode, named: readonly string[], revision?: Revision): void {
  const startsPrograms = STARTS_PROGRAMS.test(code.code);
  if (!revision || !(startsPrograms || code.packages || LOADS_MODULES.test(code.code))) return;
  const bundled = new Set(revision.sources.map((file) => resolve(revision.root, relative(revision.tree, file))));
  const changed = changesSince(revision.root, revision.commit).changed.filter(
    (file) => !bundled.has(file) && (startsPrograms || named.some((each) => isInside(file, each))),
  );
  if (changed.length === 0) return;
  const [reader, remedy] = startsPrograms
    ? ['starts other programs or threads, which', 'Make it a program with a manifest']
    : [`${code.packages ? 'uses an installed package' : 'loads modules as it runs'}, which`, 'Import the data instead'];
  const files = listFiles(changed.map((file) => relative(revision.root, file)));
  throw new InputError(`It ${reader} would read today's files, and these have changed: ${files}. ${remedy}.`);
}

/** `values` are those of its parameters, since one may name a file. */
export async function surveyModule(
  code: ModuleCode,
  values: readonly string[],
  loader: Loader,
  revision?: Revision,
): Promise<{ code: ModuleCode; profile: Inspection; files: string[] }> {
  const readsFiles =
    [USES_FILES, STARTS_PROGRAMS, LOADS_MODULES].some((sign) => sign.test(code.code)) || code.packages !== undefined;
  const checkout = revision && readsFiles ? keepCheckout(revision.root, revision.commit) : undefined;
  const paths = readsFiles ? namedFiles(code.code + JSON.stringify(values), checkout) : [];
  requireSameFiles(code, paths, revision);
  const placesOf = (keys: readonly string[]): string[] => keys.map((key) => placeOf(key, checkout));
  if (checkout) requireOfRevision(placesOf(paths), checkout);
  const files = Object.fromEntries(paths.map((file) => [file, hashOfFile(placeOf(file, checkout))]));
  const named = { files, variables: {} };
  const placed = { ...code, ...(checkout && { folder: checkout.tree }) };
  // Workers keep a module by its hash, and this instance must not be taken for the one that plays.
  const survey: ModuleCode = { ...placed, hash: sha256(randomUUID()), inputs: named, isSurvey: true };
  const { inputs = named, ...profile } = await loader.inspect(survey);
  const read = [inputs.files, inputs.variables].map((hashes) => Object.entries(hashes).map(String).toSorted());
  const hash = read.flat().length === 0 ? code.hash : sha256(JSON.stringify([code.hash, read]));
  const places = placesOf(Object.keys(inputs.files));
  if (checkout) requireOfRevision(places, checkout);
  return { code: { ...placed, hash, inputs }, profile, files: places };
}
