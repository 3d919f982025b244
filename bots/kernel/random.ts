let state: u64 = 1;

export function seedRandom(high: u32, low: u32): void {
  state = ((<u64>high) << 32) | low;
}

/** Uniform from 0 to `bound` - 1: the high half of a 64-bit linear congruential generator. */
@inline
export function randomBelow(bound: i32): i32 {
  state = state * 6364136223846793005 + 1442695040888963407;
  return <i32>(((state >> 32) * <u64>(<u32>bound)) >> 32);
}
