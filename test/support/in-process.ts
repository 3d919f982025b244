// Runs the built command line in the test's own process, which saves most of what a small command costs.
// It keeps the working folder that it is loaded in, which must not be a test's own.
import 'esbuild';
import pLimit from 'p-limit';
import { vi } from 'vitest';
import type { Finished } from './arena.ts';
import { built } from './built.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const VITEST_STACKS = {
  prepareStackTrace: Reflect.get(Error, 'prepareStackTrace'),
  stackTraceLimit: Error.stackTraceLimit,
};

let output: Finished | undefined;

// The command line keeps the writer that it first finds, so these outlast a command.
const writers = (['stdout', 'stderr'] as const).map((stream) => {
  const write = (text: string | Uint8Array) => {
    output![stream] += Buffer.from(text).toString();
    return true;
  };
  return [process[stream], write] as const;
});

/** The working folder and the streams are the whole process's, so it takes one command at a time. */
const inTurn = pLimit(1);

export const runInProcess = (args: readonly string[], folder: string, env: NodeJS.ProcessEnv, usesHosts: boolean) =>
  inTurn(run, args, folder, env, usesHosts);

async function run(args: readonly string[], folder: string, env: NodeJS.ProcessEnv, usesHosts: boolean) {
  const finished: Finished = (output = { status: null, stdout: '', stderr: '' });
  const before = { folder: process.cwd(), listeners: SIGNALS.map((name) => process.listeners(name)) };
  process.chdir(folder);
  // Forfeits quote stacks, which vitest writes in a way of its own.
  Object.assign(Error, { prepareStackTrace: undefined, stackTraceLimit: 10 });
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  for (const [stream, write] of writers) stream.write = write;
  try {
    const [{ runCommand }, { playingInProcess }] = [await built('dispatch'), await built('in-process')];
    await (usesHosts ? runCommand(args) : playingInProcess(() => runCommand(args)));
    return { ...finished, status: Number(process.exitCode ?? 0) };
  } finally {
    for (const [stream] of writers) Reflect.deleteProperty(stream, 'write');
    for (const [at, name] of SIGNALS.entries()) {
      for (const listener of process.listeners(name))
        if (!before.listeners[at].includes(listener)) process.off(name, listener);
    }
    process.exitCode = output = undefined;
    vi.unstubAllEnvs();
    Object.assign(Error, VITEST_STACKS);
    process.chdir(before.folder);
  }
}
