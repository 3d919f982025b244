// A program leads a session of its own, which holds whatever it starts, even after that has lost its parent.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';

/** From the end of a program's input to its kill. */
export const GRACE_MS = 1000;
const POLL_MS = 5;

interface Listed {
  readonly pid: number;
  readonly parent: number;
  readonly session: number;
}

function signal(pid: number, name: 'SIGKILL' | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

/** Only Linux lists its processes as files. One that has ended but is not yet reaped is left out. */
function listed(pid: number): Listed[] {
  try {
    const [state, parent, , session] = readFileSync(`/proc/${pid}/stat`, 'latin1')
      .replace(/^.*\) /s, '')
      .split(' ');
    return state === 'Z' ? [] : [{ pid, parent: Number(parent), session: Number(session) }];
  } catch {
    return [];
  }
}

function isRunning(pid: number): boolean {
  return process.platform === 'linux' ? listed(pid).length > 0 : signal(pid, 0);
}

/** It, the members of its session, and their descendants that have begun another. */
function treeOf(leader: number): Set<number> {
  const pids = process.platform === 'linux' ? readdirSync('/proc').map(Number).filter(Number.isInteger) : [];
  const all = pids.flatMap(listed);
  const tree = new Set(all.filter(({ pid, session }) => session === leader || pid === leader).map(({ pid }) => pid));
  for (const member of tree) for (const { pid, parent } of all) if (parent === member) tree.add(pid);
  return tree;
}

/** Ends a process with its group. Windows has no groups, and follows the parents instead. */
export function killGroup(leader: number): void {
  if (process.platform === 'win32') spawnSync('taskkill', ['/pid', `${leader}`, '/t', '/f'], { windowsHide: true });
  else signal(-leader, 'SIGKILL');
}

/** Gives a program whose input is about to end that long to leave, and then ends all that is left of it. */
export async function endTree(leader: number, graceMs: number): Promise<void> {
  const before = treeOf(leader);
  for (const deadline = performance.now() + graceMs; isRunning(leader) && performance.now() < deadline;) {
    await delay(POLL_MS);
  }
  const tree = new Set([...before, ...treeOf(leader)]);
  killGroup(leader);
  for (const pid of tree) signal(pid, 'SIGKILL');
}
