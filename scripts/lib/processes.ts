import { execFileSync } from 'node:child_process';

export interface Listed {
  pid: number;
  parent: number;
  command: string;
}

/** Processes that have not ended; a zombie has. */
function living(): Listed[] {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' }).trim().split('\n');
  return lines
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent, , ...words]) => ({ pid: Number(pid), parent: Number(parent), command: words.join(' ') }));
}

export function descendantsOf(pid: number, all = living()): Listed[] {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}

export function hostsOf(pid: number): Listed[] {
  return descendantsOf(pid).filter(({ command }) => command.includes('host.cjs'));
}

export function survivorsOf(processes: readonly { pid: number }[]): Listed[] {
  return living().filter(({ pid }) => processes.some((each) => each.pid === pid));
}
