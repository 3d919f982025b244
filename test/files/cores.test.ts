import { expect, test } from 'vitest';
import { usableCores } from '../../src/files/cores.ts';
import { sandbox } from '../support/arena.ts';

const HOST_CORES = 64;

function coresWith(groups: string, mounts: string, files: Record<string, string>) {
  const box = sandbox();
  box.write('proc/self/cgroup', `${groups}\n`);
  box.write('proc/self/mountinfo', `22 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n${mounts}\n`);
  for (const [path, text] of Object.entries(files)) box.write(`sys/fs/cgroup/${path}`, `${text}\n`);
  return usableCores(box.path(''), HOST_CORES);
}

const V2 = '30 22 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate';
const v1 = (group: string) =>
  `31 22 0:27 ${group} /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset
32 22 0:28 ${group} /sys/fs/cgroup/cpu,cpuacct ro master:9 - cgroup cgroup rw,cpu,cpuacct`;
const v1Quota = (folder: string, quota: number) => ({
  [`cpu,cpuacct/${folder}/cpu.cfs_quota_us`]: `${quota}`,
  [`cpu,cpuacct/${folder}/cpu.cfs_period_us`]: '100000',
});

test.for([
  ['200000 100000', 2],
  ['125000 50000', 2],
  ['50000 100000', 1],
  ['9900000 100000', HOST_CORES],
  ['max 100000', HOST_CORES],
  ['', HOST_CORES],
] as const)('a cgroup v2 quota of "%s" leaves %i cores', ([quota, cores]) => {
  expect(coresWith('0::/', V2, { 'cpu.max': quota })).toBe(cores);
});

test('the tightest of nested groups counts, and no neighbour', () => {
  const quotas = {
    'a/cpu.max': '300000 100000',
    'a/b/cpu.max': 'max 100000',
    'a/b/c/cpu.max': '800000 100000',
    'a/other/cpu.max': '100000 100000',
  };
  expect(coresWith('0::/a/b/c', V2, quotas)).toBe(3);
});

test('cgroup v1 is read on a host, and in a container that sees only its own group', () => {
  const groups = '5:cpuset:/\n4:cpu,cpuacct:/docker/abc\n0::/';
  expect(coresWith(groups, v1('/'), { ...v1Quota('docker', 400_000), ...v1Quota('docker/abc', -1) })).toBe(4);
  expect(coresWith(groups, v1('/docker/abc'), v1Quota('.', 200_000))).toBe(2);
  expect(coresWith(groups, v1('/docker/other'), v1Quota('.', 200_000))).toBe(HOST_CORES);
});

test('a system without control groups has all its cores', () => {
  expect(usableCores(sandbox().path(''), HOST_CORES)).toBe(HOST_CORES);
});
