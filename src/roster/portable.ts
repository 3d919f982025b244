// Whether a bot can leave Node.
import { isBuiltin } from 'node:module';
import { transformSync } from 'esbuild';
import { InputError } from '../base/errors.ts';
import type { Entrant, ModuleCode } from './types.ts';

const NODE_GLOBALS = ['process', 'Buffer', 'setImmediate', '__dirname', '__filename'];

/** Throws an InputError with the reason why the bot cannot be loaded in a browser. */
export function portableCodeOf({ label, limits, version: { code } }: Entrant): ModuleCode {
  const refusal = (reason: string): InputError => new InputError(`Bot "${label}" ${reason}.`);
  if (code.kind !== 'module') throw refusal('is a program, and only modules run in a browser');
  if (limits?.clockMs !== undefined) throw refusal('has a clock, and a match in the browser has none');
  if (code.packages) throw refusal(`needs "${code.packages[0].specifier}" installed, since that cannot be bundled`);
  // A bundle has no white space, and imports nothing but Node's modules.
  const imported = [...code.code.matchAll(/\b(?:from|import)"([^"]+)"/g)].find(([, name]) => isBuiltin(name));
  if (imported) throw refusal(`imports "${imported[1]}", which a browser does not have`);
  return code;
}

/** Something of Node's that the code uses without ever asking whether it is there. */
export function nodeUseIn({ code }: ModuleCode): string | undefined {
  const marks = Object.fromEntries(NODE_GLOBALS.map((name) => [name, `__node_${name}`]));
  const marked = transformSync(code, { define: { ...marks, 'process.env.NODE_ENV': '"production"' } }).code;
  if (/typeof (__node_\w+|window|document|self)\b/.test(marked)) return undefined;
  return (/\b__node_(\w+)/.exec(marked) ?? /\b(?:__require|import)\("([^"]+)"\)/.exec(marked))?.[1];
}
