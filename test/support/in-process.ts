// Runs the built command line in the test's own process, which saves most of what a small command costs.
import { pathToFileURL } from 'node:url';
// It keeps the working folder that it is loaded in, which must not be a test's own.
import 'esbuild';
import pLimit from 'p-limit';
import { vi } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import type { Finished } from './arena.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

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

export const runInProcess = (args: readonly string[], folder: string, env: NodeJS.ProcessEnv) =>
  inTurn(run, args, folder, env);

async function run(args: readonly string[], folder: string, env: NodeJS.ProcessEnv) {
  const finished: Finished = (output = { status: null, stdout: '', stderr: '' });
  const before = { folder: process.cwd(), listeners: SIGNALS.map((name) => process.listeners(name)) };
  process.chdir(folder);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  for (const [stream, write] of writers) stream.write = write;
  try {
    const { runCommand } = await import(pathToFileURL(packagePath('dist/commands.js')).href);
    await runCommand(args);
    return { ...finished, status: Number(process.exitCode ?? 0) };
  } finally {
    for (const [stream] of writers) Reflect.deleteProperty(stream, 'write');
    for (const [at, name] of SIGNALS.entries()) {
      for (const listener of process.listeners(name))
        if (!before.listeners[at].includes(listener)) process.off(name, listener);
    }
    process.exitCode = output = undefined;
    vi.unstubAllEnvs();
    process.chdir(before.folder);
  }
}
