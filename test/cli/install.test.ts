// Installs that lack a part, as pnpm and --omit=optional leave them. `npm run package-test` tries the real ones.
import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { SQLITE_PACKAGE } from '../../src/files/sqlite.ts';
import { sandbox } from '../support/arena.ts';

/** A copy of the arena without the packages `missing`, and with only the JavaScript of those that are `unbuilt`. */
function installed(missing: string[], unbuilt: string[] = []) {
  const box = sandbox();
  const copy = (path: string) => cpSync(packagePath(path), box.path(path), { recursive: true });
  for (const path of ['dist', 'package.json']) copy(path);
  symlinkSync(packagePath('bots'), box.path('bots'));
  mkdirSync(box.path('node_modules'));
  for (const name of readdirSync(packagePath('node_modules'))) {
    const path = `node_modules/${name}`;
    if (unbuilt.includes(name)) for (const part of ['lib', 'package.json']) copy(`${path}/${part}`);
    else if (!missing.includes(name)) symlinkSync(packagePath(path), box.path(path));
  }
  return { box, arena: (args: string) => box.spawn(process.execPath, ['dist/cli.js', ...args.split(' ')]).finished };
}

const oneLine = (pattern: string) => ({ status: 4, stderr: expect.stringMatching(`^arena: ${pattern}\n$`) });

test('without optional dependencies it names the cure, and what needs none of them works', async () => {
  const { box, arena } = installed([SQLITE_PACKAGE, '@esbuild'], ['esbuild']);
  expect(await arena('run greedy random')).toMatchObject(oneLine('SQLite is missing.*--include=optional.*'));
  expect(await arena(`check ${box.bot('mine')}`)).toMatchObject(oneLine('esbuild.*--include=optional.*'));
  expect(await arena('solve --nodes 10')).toMatchObject({ status: 3 });
});

test('where SQLite was not built it gives the command that builds it', async () => {
  const { box, arena } = installed([], [SQLITE_PACKAGE]);
  const cure = `npm run build-release --prefix ${box.path(`node_modules/${SQLITE_PACKAGE}`)}`;
  expect(await arena('run greedy random')).toMatchObject(oneLine(`SQLite is not built.*run: ${cure}`));
});
