// A program leads a session of its own, which holds whatever it starts, even after that has lost its parent.
import { readdirSync, readFileSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { attempt } from '../base/errors.ts';

/** From the end of a program's input to its kill. */
export const GRACE_MS = 1000;
const POLL_MS = 5;
/** Linux states CPU times in hundredths of a second. */
const TICK_MS = 10;

/** A process, or one of its threads. */
export interface Listed {
  readonly id: number;
  readonly isReady: boolean;
  readonly parent: number;
  readonly session: number;
  readonly cpuMs: number;
  /** Of the children that have ended. */
  readonly childrenCpuMs: number;
}

function signal(pid: number, name: 'SIGKILL' | 0): boolean {
  return attempt(() => process.kill(pid, name)) ?? false;
}

/** Only Linux lists its processes as files. One that has ended but is not yet reaped is left out. */
function listed(folder: string): Listed[] {
  const stat = attempt(() => readFileSync(`${folder}/stat`, 'latin1'));
  if (!stat) return [];
  const [state, ...fields] = stat.replace(/^.*\) /s, '').split(' ');
  const [parent, , session] = fields.map(Number);
  const [user, system, childrenUser, childrenSystem] = fields.slice(10, 14).map((ticks) => TICK_MS * Number(ticks));
  const times = { cpuMs: user + system, childrenCpuMs: childrenUser + childrenSystem };
  return state === 'Z' ? [] : [{ id: parseInt(stat), isReady: state === 'R', parent, session, ...times }];
}

function listedIn(folder: string): Listed[] {
  const names = attempt(() => readdirSync(folder)) ?? [];
  return names.flatMap((name) => (/^\d+$/.test(name) ? listed(`${folder}/${name}`) : []));
}

function isRunning(pid: number): boolean {
  return process.platform === 'linux' ? listed(`/proc/${pid}`).length > 0 : signal(pid, 0);
}

/** The leader, the members of its session, and those of their descendants that have started a session of their own. */
export function treeOf(leader: number): Listed[] {
  const all = listedIn('/proc');
  const tree = new Set(all.filter(({ id, session }) => session === leader || id === leader));
  for (const member of tree) for (const each of all) if (each.parent === member.id) tree.add(each);
  return [...tree];
}

/** False also where the system does not tell. */
export function isChildless(): boolean {
  return treeOf(process.pid).length === 1;
}

/** The CPU time of a tree so far, and how many of its threads run or wait for a core. The asking thread is left out. */
export function activityOf(leader: number): { cpuMs: number; readyThreads: number } {
  const tree = treeOf(leader);
  const asker = leader === process.pid ? listed('/proc/thread-self').at(0) : undefined;
  const threads = tree.flatMap(({ id }) => listedIn(`/proc/${id}/task`));
  return {
    cpuMs: tree.reduce((sum, each) => sum + each.cpuMs + each.childrenCpuMs, 0) - (asker?.cpuMs ?? 0),
    readyThreads: threads.filter(({ id, isReady }) => isReady && id !== asker?.id).length,
  };
}

/** Ends a process with its group. Windows has no groups, and follows the parents instead. */
export function killGroup(leader: number): void {
  if (process.platform === 'win32') spawnSync('taskkill', ['/pid', `${leader}`, '/t', '/f'], { windowsHide: true });
  else signal(-leader, 'SIGKILL');
}

/** Waits up to `graceMs` for a program to exit, and then kills it and every process that it has started. */
export async function endTree(leader: number, graceMs: number): Promise<void> {
  const before = treeOf(leader);
  for (const deadline = performance.now() + graceMs; isRunning(leader) && performance.now() < deadline;) {
    await delay(POLL_MS);
  }
  const tree = [...before, ...treeOf(leader)];
  killGroup(leader);
  for (const { id } of tree) signal(id, 'SIGKILL');
}
