// The build bundles the built-in bots ahead of time, which saves every command the bundler's start.
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { isFile } from '../files/files.ts';
import { writeOutput } from '../files/output.ts';
import { packagePath } from '../files/package.ts';
import { builtinPath, declaredHash } from './builtins.ts';
import { bundleModule, bundleWithFiles, type Bundle } from './bundle.ts';
import { changedAmong, hashOfFile } from './hash.ts';

interface Prebuilt {
  readonly bundle: Bundle;
  /** The hash of each file that it was made of, by its path in the package. */
  readonly files: Readonly<Record<string, string>>;
}

const placeOf = (name: string): string => packagePath(`dist/prebuilt/${name}.json`);

export async function prebuild(name: string): Promise<void> {
  const { bundle, files } = await bundleWithFiles(builtinPath(name));
  const hashes = files.map((file) => [relative(packagePath('.'), file), hashOfFile(file)]);
  await writeOutput(placeOf(name), JSON.stringify({ bundle, files: Object.fromEntries(hashes) } satisfies Prebuilt));
}

/** One that was added or edited since the build is bundled now, and has the hash of its code in every game. */
export async function builtinBundle(name: string): Promise<Bundle & { hashIn: (game: string) => string }> {
  const known = isFile(placeOf(name)) ? (JSON.parse(readFileSync(placeOf(name), 'utf8')) as Prebuilt) : undefined;
  const isCurrent = known && changedAmong(known.files, packagePath('.')).length === 0;
  const bundle = isCurrent ? known.bundle : await bundleModule(builtinPath(name));
  return { ...bundle, hashIn: (game) => (isCurrent ? declaredHash(name, game) : undefined) ?? bundle.hash };
}
