import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, posix } from 'node:path';
import { attempt } from '../base/errors.ts';

type Version = 'cgroup' | 'cgroup2';

function textOf(...path: string[]): string {
  return attempt(() => readFileSync(join(...path), 'utf8')) ?? '';
}

/** In cores. No limit is written as "max" or -1. */
function quotaIn(folder: string, version: Version): number {
  const [quota, period] =
    version === 'cgroup2'
      ? textOf(folder, 'cpu.max').split(' ')
      : [textOf(folder, 'cpu.cfs_quota_us'), textOf(folder, 'cpu.cfs_period_us')];
  return Number(quota) > 0 && Number(period) > 0 ? Number(quota) / Number(period) : Infinity;
}

/** The folders of this process's control group and of those above it, as far as they are mounted. */
function groupFolders(root: string, version: Version): string[] {
  const membership = version === 'cgroup2' ? /^0::(.*)/m : /^\d+:(?:[^:]*,)?cpu(?:,[^:]*)?:(.*)/m;
  const group = membership.exec(textOf(root, 'proc/self/cgroup'))?.[1];
  if (group === undefined) return [];
  const mounts = textOf(root, 'proc/self/mountinfo').matchAll(/^(?:\S+ ){3}(\S+) (\S+) .* - (\S+) \S+ (\S+)$/gm);
  return [...mounts].flatMap(([, mountedGroup, mountPoint, type, options]) => {
    if (type !== version || (version === 'cgroup' && !options.split(',').includes('cpu'))) return [];
    const steps = posix.relative(mountedGroup, group).split('/');
    const top = join(root, mountPoint);
    return steps[0] === '..' ? [] : [top, ...steps.map((_, last) => join(top, ...steps.slice(0, last + 1)))];
  });
}

/**
 * How many threads can run at full speed: the cores, or fewer under a container's CPU quota, which Node 20 ignores.
 * A part of a core does not count, since a timed bot would be held up on it.
 */
export function usableCores(root = '/', cores = availableParallelism()): number {
  const quotas = (['cgroup', 'cgroup2'] as const).flatMap((version) =>
    groupFolders(root, version).map((folder) => quotaIn(folder, version)),
  );
  return Math.max(1, Math.floor(Math.min(cores, ...quotas)));
}
