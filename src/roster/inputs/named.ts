// The files that a module names. It may read them only in mid-game, when its hash has long been given out.
import { basename, isAbsolute, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { isFile, isFolder } from '../../files/files.ts';
import { isInstalled } from '../git/paths.ts';
import { isOfMachine } from './inputs.ts';

/** A text, with the function that it is the first argument of. */
const QUOTED = /(?:(\w{1,30})\()?["'`]([\p{L}\p{N} _.@~+*:\\/-]{1,300})(?=["'`])/gu;
/** What is put into a text, as in `nets/${game}.bin` or "nets/"+game+".bin". */
const INSERTED = /\$\{[^{}`]{1,100}\}|"\+[\w.$]{1,100}\+"/g;
const WRITES = /write|append/i;
const MAY_WRITE = /writeFile|appendFile|createWriteStream|openSync/;
const MAY_READ = /read[FS]|createReadStream|open|child_process|worker_threads|__getPackage/;
export const STARTS_PROGRAMS = /"(node:)?(child_process|cluster|worker_threads)"/;
/** An import that the bundler could not follow. Node loads it past the arena's `fs`, and shares it between bots. */
export const LOADS_MODULES = /\bcreateRequire\b|\bglobalThis\.require\b|\b(import|(__)?require)\((?!\)|"[^"]*"\))/;

export interface NamedFile {
  /** As the module would write it. */
  readonly path: string;
  /** Otherwise it may be one that the module writes, such as a log. */
  readonly isSurelyRead: boolean;
}

function filesAt(pattern: string, folder: string): string[] {
  if (!pattern.includes('*')) return isFile(resolve(folder, pattern)) ? [pattern] : [];
  const isBounded = /\p{L}/u.test(pattern) && /[./]/.test(pattern) && !/\*\*|^\/\*/.test(pattern);
  return isBounded ? globSync(pattern, { cwd: folder, absolute: isAbsolute(pattern), expandDirectories: false }) : [];
}

/** Relative paths start in `folder`, or in a folder that the code names too, as in `join('nets', 'best.bin')`. */
export function filesNamedIn(code: string, folder: string): NamedFile[] {
  if (!MAY_READ.test(code) && !LOADS_MODULES.test(code)) return [];
  const mayWrite = MAY_WRITE.test(code);
  const texts = new Map<string, boolean>();
  for (const [, call = '', text] of code.replaceAll(INSERTED, '*').matchAll(QUOTED)) {
    if (WRITES.test(call)) continue;
    const isSurelyRead = /read/i.test(call) || !(mayWrite || /exists/.test(call));
    // A command names its files between spaces, and a path may follow the working folder.
    for (const each of [text, ...text.split(' '), text.replace(/^(file:\/\/)?\*?\//, '')])
      texts.set(each, isSurelyRead || (texts.get(each) ?? false));
  }
  const folders = [...texts.keys()].filter((text) => /\w/.test(text) && isFolder(resolve(folder, text)));
  return [...texts].flatMap(([text, isSurelyRead]) =>
    [text, ...(/\.\w+$/.test(basename(text)) ? folders.map((each) => join(each, text)) : [])]
      .filter((pattern) => pattern !== '' && !isOfMachine(pattern))
      .flatMap((pattern) => filesAt(pattern, folder))
      .filter((path) => !isInstalled(path))
      .map((path) => ({ path, isSurelyRead })),
  );
}
