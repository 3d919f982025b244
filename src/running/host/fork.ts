// Starts host processes. The command line loads this before all else, so it imports next to nothing.
import { fork, type ChildProcess, type ForkOptions } from 'node:child_process';
import { SECRET_VARIABLE } from '../../base/defaults.ts';
import { packagePath } from '../../files/package.ts';

let spare: ChildProcess | undefined;

/** A heap limit in there would win over the one that goes with `--memory`. */
function withoutHeapLimit(nodeOptions: string | undefined): string | undefined {
  return nodeOptions?.replaceAll(/"?--max[-_](?:old[-_]space|heap)[-_]size(?:[-_]percentage)?[= ]+\S+/g, '');
}

function forkHost(): ChildProcess {
  return fork(packagePath('dist/host.cjs'), {
    detached: true,
    env: {
      ...process.env,
      // What a bot prints can end up in the database.
      [SECRET_VARIABLE]: undefined,
      NODE_OPTIONS: withoutHeapLimit(process.env.NODE_OPTIONS),
      // Set by `node --watch`, it would make Node send messages of its own to the supervisor.
      WATCH_REPORT_DEPENDENCIES: undefined,
    },
    serialization: 'advanced',
    execArgv: [],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc', 'pipe'],
    // fork hands it on to spawn, though its type does not say so.
    windowsHide: true,
  } as ForkOptions);
}

/** Lets the first host boot while the command loads. The caller must end with `process.exit`. */
export function startSpareHost(): void {
  // Whoever needs a host meets the same error again, and reports it.
  spare = forkHost().on('error', () => (spare = undefined));
  process.on('exit', () => spare?.kill('SIGKILL'));
}

/** A host process that waits for its options. */
export function takeHostProcess(): ChildProcess {
  const child = spare?.connected ? spare : forkHost();
  spare = undefined;
  return child;
}
