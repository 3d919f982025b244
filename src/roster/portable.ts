// Whether a bot can leave Node.
import { isBuiltin } from 'node:module';
import { InputError } from '../base/errors.ts';
import { esbuild } from './esbuild.ts';
import type { Entrant, ModuleCode } from './types.ts';

const NODE_GLOBALS = ['process', 'global', 'Buffer', 'setImmediate', '__dirname', '__filename'];
/** A look at the platform that is still open: no statement has ended since, but for those in its braces. */
const PLATFORM_TEST = /typeof (window|document|self)\b[^;]*(\{[^}]*|\}else\{?[^;}]*)?$/;
const GUARD_REACH = 300;

/** Throws an InputError with the reason why the bot cannot be loaded in a browser. */
export function portableCodeOf({ label, limits, version: { code } }: Entrant): ModuleCode {
  const refusal = (reason: string): InputError => new InputError(`Bot "${label}" ${reason}.`);
  if (code.kind !== 'module') throw refusal('is a program, and only modules run in a browser');
  if (limits?.clockMs !== undefined) throw refusal('has a clock, and a match in the browser has none');
  if (code.packages) throw refusal(`uses "${code.packages[0].specifier}", which cannot be bundled and needs Node`);
  // A bundle has no white space, and imports nothing but Node's modules.
  const imported = [...code.code.matchAll(/\b(?:from|import)"([^"]+)"/g)].find(([, name]) => isBuiltin(name));
  if (imported) throw refusal(`imports "${imported[1]}", which a browser does not have`);
  return code;
}

/** Something of Node's that the code uses without asking whether it is there, or on which platform it runs. */
export function nodeUseIn({ code }: ModuleCode): string | undefined {
  const marks = NODE_GLOBALS.flatMap((name) => [name, `globalThis.${name}`].map((use) => [use, `__node_${name}`]));
  const define = { ...(Object.fromEntries(marks) as Record<string, string>), 'process.env.NODE_ENV': 'undefined' };
  const marked = esbuild().transformSync(code, { define, minifyWhitespace: true }).code;
  if (marked.includes('typeof __node_process')) return undefined;
  const uses = Array.from(marked.matchAll(/\b__node_(\w+)\b(?!\?\.)|\b(?:__require|import)\("([^"]+)"\)/g));
  const isUnguarded = ({ 1: name, index }: RegExpExecArray): boolean =>
    !marked.includes(`typeof __node_${name}`) &&
    !PLATFORM_TEST.test(marked.slice(Math.max(0, index - GUARD_REACH), index));
  const [, name, module] = uses.find(isUnguarded) ?? [];
  return name ?? module;
}
