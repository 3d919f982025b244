// Which files of a folder are a program's source.
import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { isFile } from '../../files/files.ts';
import { visibleFiles } from '../git/files.ts';

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

const SCRIPTS = words('js mjs cjs jsx ts mts cts tsx');
const EXTENSIONS = words(`
  ${[...SCRIPTS].join(' ')} py pyx pxd c h cc cpp cxx c++ hh hpp hxx h++ inc inl ipp tpp def cu cuh s asm rs go java kt kts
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

function hasShebang(path: string): boolean {
  const start = Buffer.alloc(2);
  const file = openSync(path, 'r');
  readSync(file, start);
  closeSync(file);
  return start.toString() === '#!';
}

/** The arena's own modules have identities of their own, and no program runs them. */
export function isSource(path: string): boolean {
  const extension = extname(path).slice(1).toLowerCase();
  if (!(extension === '' || EXTENSIONS.has(extension) || PROJECT_FILES.has(basename(path))) || !isFile(path))
    return false;
  try {
    if (SCRIPTS.has(extension)) return !/\bfrom\s*['"]triangle-arena['"]/.test(readFileSync(path, 'latin1'));
    return extension !== '' || PROJECT_FILES.has(basename(path)) || hasShebang(path);
  } catch {
    // The program cannot read it either.
    return false;
  }
}

function entriesOf(folder: string): { name: string; isFolder: boolean }[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      isFolder: entry.isDirectory(),
    }));
  } catch {
    return [];
  }
}

function walk(root: string): string[] {
  const files: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    if (files.length + folders.length > MAX_ENTRIES) return entriesOf(root).map(({ name }) => join(root, name));
    if (existsSync(join(folder, 'pyvenv.cfg'))) continue;
    for (const { name, isFolder } of entriesOf(folder)) {
      if (!isFolder) files.push(join(folder, name));
      else if (!isMadeFolder(name)) folders.push(join(folder, name));
    }
  }
  return files;
}

/** The source files in and below a folder: where there is git, of those that it does not ignore. */
export function sourcesIn(folder: string): string[] {
  const visible = visibleFiles(folder);
  if (!visible) return walk(folder).filter(isSource);
  const own = visible.untracked.filter((file) => !file.split('/').slice(0, -1).some(isMadeFolder));
  // Git lists a submodule as one entry.
  const paths = [...visible.tracked, ...own].map((file) => join(folder, file));
  return paths.flatMap((path) => (isFile(path) ? [path] : walk(path))).filter(isSource);
}
