// Runs the built command line for the scripts, in a scratch folder.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { packagePath } from '../../src/files/package.ts';

export const CLI = packagePath('dist/cli.js');

export interface Ended {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** From the start of the process to its end. */
  readonly seconds: number;
}

export interface Running {
  readonly child: ChildProcess;
  readonly pid: number;
  readonly ended: Promise<Ended>;
}

/** A fresh folder that is removed when the script ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'arena-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function start(file: string, args: readonly string[], cwd?: string): Running {
  const startMs = performance.now();
  const child = spawn(file, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(([stdout, stderr]) => {
    return { status: child.exitCode, stdout, stderr, seconds: (performance.now() - startMs) / 1000 };
  });
  return { child, pid: child.pid as number, ended };
}

/** `args` is split at spaces; `more` is passed as it is. */
export function startArena(cwd: string, args: string, ...more: string[]): Running {
  return start(process.execPath, [CLI, ...args.split(' '), ...more], cwd);
}

export async function succeeded({ ended }: Running): Promise<Ended> {
  const result = await ended;
  if (result.status !== 0) throw new Error(`Exit status ${result.status}: ${result.stderr || result.stdout}`);
  return result;
}

export function arena(cwd: string, args: string, ...more: string[]): Promise<Ended> {
  return succeeded(startArena(cwd, args, ...more));
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
