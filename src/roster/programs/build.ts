import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import spawn from 'cross-spawn';
import { lock } from 'proper-lockfile';
import { clip, InputError, Interrupted, messageOf } from '../../base/errors.ts';
import { endTree } from '../../files/processes.ts';
import { repositoryFiles } from '../git/files.ts';
import { restoreCheckout } from '../git/kept.ts';
import { sha256 } from '../hash.ts';
import type { ProgramCode } from '../types.ts';
import { environmentOf } from './environment.ts';
import { checkFiles, pathsOf } from './files.ts';
import { filesBelow, isArenaFile, isSource } from './sources.ts';
import { isBuiltFrom, stampPath, writeStamp } from './stamp.ts';

/** A compiler's first errors are the ones that matter. */
const SHOWN_LENGTH = 8000;
const LOCK_POLL_MS = 100;

export interface BuildOptions {
  readonly signal?: AbortSignal;
  readonly onNews?: (news: string) => void;
  /** The program as it is after the build, which may have written source files. */
  readonly after?: () => ProgramCode;
}

const shown = (build: ProgramCode['build']): string => [build].flat().join(' ');

/**
 * A build can read more than the identity covers, such as a header one folder up, and a stale program would pass for
 * the edited one. So any change in its folder, or to what the repository tracks, calls for another build.
 */
function inputsOf(code: ProgramCode): string {
  const { tracked, untracked } = repositoryFiles(code.folder);
  const near = [...pathsOf(code), ...filesBelow(code.folder)];
  const paths = [...near, ...tracked, ...untracked.filter(isSource)].filter((path) => !isArenaFile(path));
  const states = [...new Set(paths)].toSorted().map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return [path, stats?.size, stats?.mtimeMs];
  });
  return sha256(JSON.stringify([code.filesHash, code.covered, states]));
}

async function run(code: ProgramCode, signal?: AbortSignal): Promise<void> {
  const { build, folder } = code;
  const [file, ...args] = [build as string | string[]].flat();
  const child = spawn(file, args, {
    cwd: folder,
    // Few makefiles know their headers, and a stale program would pass for the edited one. So make builds everything.
    env: environmentOf(code, { MAKEFLAGS: `-B ${process.env.MAKEFLAGS ?? ''}` }),
    shell: typeof build === 'string',
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(0, SHOWN_LENGTH + 1)));
  }
  const stop = (): void => void (child.pid !== undefined && endTree(child.pid, 0));
  signal?.addEventListener('abort', stop);
  const [status, killedBy] = (await once(child, 'close')
    .catch((error) =>
      Promise.reject(new InputError(`Its build "${shown(build)}" does not start: ${messageOf(error)}.`)),
    )
    .finally(() => signal?.removeEventListener('abort', stop))) as [number | null, string | null];
  if (signal?.aborted || killedBy === 'SIGINT') throw new Interrupted();
  if (status === 0) return;
  const ending = killedBy ?? `exit status ${status}`;
  throw new InputError(`Its build "${shown(build)}" ended with ${ending}.\n${clip(output, SHOWN_LENGTH)}`.trimEnd());
}

/** Gets a program ready to start, and builds it unless that is done. Throws an InputError with the compiler's words. */
export async function build(code: ProgramCode, { signal, onNews, after }: BuildOptions = {}): Promise<ProgramCode> {
  restoreCheckout(code.folder);
  if (!code.build) return code;
  if (!existsSync(code.folder)) checkFiles(code);
  // Other commands and workers may want to build there too.
  const release = await lock(stampPath(code.folder), {
    realpath: false,
    retries: { forever: true, minTimeout: LOCK_POLL_MS, maxTimeout: LOCK_POLL_MS },
    onCompromised: () => {},
  });
  try {
    if (signal?.aborted) throw new Interrupted();
    // While this one waited for the lock, another may have built the same program.
    const current = after?.() ?? code;
    if (isBuiltFrom(current, inputsOf(current))) return current;
    onNews?.(`Building in ${code.folder}: ${shown(code.build)}`);
    writeStamp(code);
    await run(code, signal);
    const built = after?.() ?? code;
    checkFiles(built);
    writeStamp(built, inputsOf(built));
    return built;
  } finally {
    await release().catch(() => {});
  }
}
