// Counts nodes, and tells every search when to stop.

/** The host's clock. It answers at once when there is no time limit. */
@external('host', 'isLate')
declare function isLate(): bool;

let nodes: i64 = 0;
let nodeLimit: i64 = 0;
let nextCheck: i64 = 0;
let checkInterval: i64 = 1;
export let stopped = false;

/** Starts counting from zero. The clock is read once in `interval` nodes. */
export function startBudget(limit: f64, interval: i32): void {
  nodes = 0;
  checkInterval = interval;
  extendBudget(limit);
}

/** Lets a stopped search go on, up to `limit` nodes since the start. */
export function extendBudget(limit: f64): void {
  nodeLimit = <i64>min<f64>(limit, 1e18);
  nextCheck = nodes;
  stopped = false;
}

export function nodesSpent(): f64 {
  return <f64>nodes;
}

export function hasStopped(): bool {
  return stopped;
}

function check(): bool {
  stopped = stopped || nodes >= nodeLimit || isLate();
  if (stopped) return false;
  nextCheck = min(nodeLimit, nodes + checkInterval);
  return true;
}

/** Pays for one node; false when the budget has run out. */
@inline
export function spend(): bool {
  if (nodes >= nextCheck && !check()) return false;
  nodes++;
  return true;
}
