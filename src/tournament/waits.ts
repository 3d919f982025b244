/** The arena's own long waits, in milliseconds. */
const WAITS = {
  /** Between progress lines that go into a file or a pipe. */
  progress: 10_000,
  /** Until a coordinator gives its server up. Long enough for a restart of the server. */
  outage: 15_000,
  /** Until a connection that owes a reply, and carries nothing, is replaced. It leaves time to renew an offer. */
  silence: 5000,
  /** Until the batches of a queue's worker that died go to others. Games never block the loop that renews the lock. */
  lock: 5000,
  /** Until the offer of a coordinator that died lapses. */
  offer: 10_000,
  /** Of thinking, in which two bots' cost is measured once. */
  sitting: 200,
};

/** A test that must sit one out shortens it, as in `ARENA_WAITS="outage=2000&lock=1000"`. */
export function waitMs(name: keyof typeof WAITS): number {
  return Number(new URLSearchParams(process.env.ARENA_WAITS).get(name)) || WAITS[name];
}
