// While an open module's code runs, its uses of `fs` and `process.env` pass through its guard.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { packagePath } from '../../files/package.ts';
import type { AnyBot } from '../../sdk/bot.ts';
import { written, type InputGuard } from './inputs.ts';

const USES = {
  read: ['readFile', 'createReadStream', 'openAsBlob', 'copyFile', 'open'],
  find: ['exists', 'access', 'stat', 'lstat', 'readdir', 'opendir'],
  write: ['writeFile', 'appendFile', 'createWriteStream'],
} as const;

let running: InputGuard | undefined;
let isFsWatched = false;

/** What the guard and Node do for a call is not the module's doing. */
function unwatched<Result>(work: (guard: InputGuard) => Result): Result {
  const guard = running as InputGuard;
  running = undefined;
  try {
    return work(guard);
  } finally {
    running = guard;
  }
}

function watchFunction(owner: object, name: string, use: string): void {
  const original: unknown = Reflect.get(owner, name);
  if (typeof original !== 'function') return;
  const apply = (_: unknown, self: unknown, [given, ...rest]: unknown[]): unknown => {
    const path = given instanceof URL ? fileURLToPath(given) : Buffer.isBuffer(given) ? String(given) : given;
    const call = (place: unknown): unknown => Reflect.apply(original, self, [place, ...rest]);
    if (!running || typeof path !== 'string') return call(given);
    const isWrite = use === 'write' || (name.startsWith('open') && typeof rest[0] === 'string' && /[wa]/.test(rest[0]));
    if (isWrite) written.files.add(resolve(path));
    return unwatched((guard) => call(use === 'read' ? guard.read(path) : guard.find(path)));
  };
  Reflect.set(owner, name, new Proxy(original, { apply }));
}

function watchFs(): void {
  isFsWatched = true;
  for (const [use, names] of Object.entries(USES)) {
    for (const name of names) {
      watchFunction(fs, name, use);
      watchFunction(fs, `${name}Sync`, use);
      watchFunction(fs.promises, name, use);
    }
  }
  syncBuiltinESMExports();
}

/** Node reads variables too, as when it prints or starts a child. */
function isCalledByModule(): boolean {
  const caller = new Error().stack?.split('\n')[3] ?? '';
  return !/[( ]node:/.test(caller) && !caller.includes(packagePath('dist'));
}

function watchedEnv(env: NodeJS.ProcessEnv, guard: InputGuard): NodeJS.ProcessEnv {
  // A copy of all variables does not tell which of them matter. Those that the code names count anyway.
  let uncopied = new Set<string | symbol>();
  return new Proxy(env, {
    get(_, name: string) {
      const isNew = Object.hasOwn(env, name) && !uncopied.delete(name) && !Object.hasOwn(guard.inputs.variables, name);
      if (isNew && isCalledByModule()) guard.readVariable(name);
      return env[name];
    },
    set(_, name: string, value) {
      written.variables.add(name);
      return Reflect.set(env, name, value);
    },
    ownKeys: () => [...(uncopied = new Set(Reflect.ownKeys(env)))],
  });
}

type During = <Result>(work: () => Result) => Result;

/** Runs the module's code until its promise, if any, settles. Throws the guard's fault even if the module caught it. */
export function supplying(guard: InputGuard): During {
  if (!isFsWatched) watchFs();
  const { env } = process;
  const watched = watchedEnv(env, guard);
  const leave = (): void => {
    [running, process.env] = [undefined, env];
    if (guard.fault) throw guard.fault;
  };
  return <Result>(work: () => Result): Result => {
    [running, process.env] = [guard, watched];
    let result: Result | undefined;
    try {
      result = work();
      return result instanceof Promise ? (result.finally(leave) as Result) : result;
    } finally {
      if (!(result instanceof Promise)) leave();
    }
  };
}

export function suppliedBot(bot: AnyBot, during: During): AnyBot {
  const create: AnyBot['create'] = (context) => {
    const player = during(() => bot.create(context));
    // A seat says what is wrong with anything else.
    if (typeof (player as Partial<typeof player> | undefined)?.choose !== 'function') return player;
    return { choose: (state, limits) => during(() => player.choose(state, limits)) };
  };
  return Object.create(bot, { create: { value: create } }) as AnyBot;
}
