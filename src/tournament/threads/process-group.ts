/** Ends a host with the programs that it started, and theirs. Windows has no process groups. */
export function killGroup(hostPid: number): void {
  try {
    process.kill(process.platform === 'win32' ? hostPid : -hostPid, 'SIGKILL');
  } catch {
    // They have all ended already.
  }
}
