// Which files of a folder are a program's own.
import { existsSync, readdirSync, type Dirent } from 'node:fs';
import { basename, dirname, extname, join, relative, sep } from 'node:path';
import { attempt } from '../../base/errors.ts';
import { isFile, startOfFile } from '../../files/files.ts';
import type { RepositoryFiles } from '../git/files.ts';
import { isInside } from '../git/paths.ts';

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

const EXTENSIONS = words(`
  js mjs cjs jsx ts mts cts tsx
  py pyx pxd c h cc cpp cxx c++ hh hpp hxx h++ inc inl ipp tpp def cu cuh s asm rs go java kt kts
  scala clj groovy gradle cs csproj fs fsproj swift m mm zig nim d hs cabal ml mli ex exs erl rb pl pm php lua r jl dart
  pas f90 lisp scm rkt sh bash zsh ps1 bat cmd awk mk cmake wat`);
const PROJECT_FILES = words(`
  Makefile makefile GNUmakefile CMakeLists.txt meson.build Cargo.toml Cargo.lock go.mod go.sum pom.xml package.json
  package-lock.json tsconfig.json pyproject.toml requirements.txt uv.lock Gemfile Gemfile.lock`);
/** What is installed or built, unless git tracks it. */
const MADE_FOLDERS = words('node_modules target build dist obj __pycache__ venv site-packages');
/** A folder with more entries below it, such as a home folder, is no program's own. Only its top level is read. */
const MAX_ENTRIES = 20_000;

const isMadeFolder = (name: string): boolean => name.startsWith('.') || MADE_FOLDERS.has(name);

/** What the arena itself reads and writes, by name and by content. No program is made of it. */
const ARENA_FILES: readonly (readonly [name: RegExp, start: RegExp])[] = [
  [/\.([cm]?[jt]s|[jt]sx)$/i, /\bfrom\s*['"]triangle-arena['"]/],
  [/\.ya?ml$/i, /^(\xEF\xBB\xBF)?(command|checks|bots)\s*:|^kind: *(strength|ladder|positions|golden|health)\b/m],
  [/\.json$/i, /^\s*\{\s*"command"\s*:|^ {1,4}"command"\s*:|"(levels|setting)"[^]*"spec"[^]*"hash"/m],
  [/[\\/]yardstick-[\da-f]{8}\.json$/, /^/],
  [/\.jsonl$/i, /^\{.*"seats":.*"moves":/],
  [/\.[ct]sv$/i, /^id.run.index.round.game.rules\b/],
  [/\.html$/i, /Triangle Arena<\/title>/],
  [/[\\/](junit\.xml|summary\.md)$|\.(db|sqlite3?)(-wal|-shm|\.lock)$/, /^/],
  [/\.(db|sqlite3?)$/i, /^SQLite format 3[^]{53}Tria/],
];

const ASSET_OF_REPORT = /[\\/]assets[\\/]((app|live|bot-[\da-f]{64})\.js|(app|report)\.css)$/;

export function isArenaFile(path: string): boolean {
  if (ASSET_OF_REPORT.test(path) && isArenaFile(join(path, '../../index.html'))) return true;
  return ARENA_FILES.some(([name, start]) => name.test(path) && start.test(startOfFile(path)));
}

export function isSource(path: string): boolean {
  const extension = extname(path).slice(1).toLowerCase();
  if (EXTENSIONS.has(extension) || PROJECT_FILES.has(basename(path))) return isFile(path) && !isArenaFile(path);
  return extension === '' && startOfFile(path).startsWith('#!');
}

const entriesOf = (folder: string): Dirent[] => attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];

/** The files in and below a folder, without what is installed or built there. */
export function filesBelow(root: string): string[] {
  const files: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    if (files.length + folders.length > MAX_ENTRIES) return entriesOf(root).map(({ name }) => join(root, name));
    if (existsSync(join(folder, 'pyvenv.cfg'))) continue;
    for (const entry of entriesOf(folder)) {
      if (!entry.isDirectory()) files.push(join(folder, entry.name));
      else if (!isMadeFolder(entry.name)) folders.push(join(folder, entry.name));
    }
  }
  return files;
}

/** All that git tracks in and below a folder, but for the arena's own files. */
export function trackedIn(folder: string, tracked: readonly string[]): string[] {
  const isCache = (path: string): boolean => basename(dirname(path)) === '__pycache__';
  return tracked.filter((path) => isInside(folder, path) && isFile(path) && !isCache(path) && !isArenaFile(path));
}

/** Of the files that git does not track, only sources can be told from what a program writes. */
export function untrackedSourcesIn(folder: string, { tracked, untracked }: RepositoryFiles): string[] {
  const isSeenByGit = [...tracked, ...untracked].some((path) => isInside(folder, path));
  if (!isSeenByGit) return filesBelow(folder).filter(isSource);
  return untracked
    .filter((path) => isInside(folder, path) && !relative(folder, path).split(sep).slice(0, -1).some(isMadeFolder))
    .flatMap((path) => (isFile(path) ? [path] : filesBelow(path)))
    .filter(isSource);
}
