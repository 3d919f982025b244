export interface BenchContext {
  /** A scratch folder of this benchmark's own. */
  readonly folder: string;
  /** A folder with builds of the reference programs `duel` and `trigony`, to use in place of fresh ones. */
  readonly yardstick?: string;
}

export type Benchmark = (context: BenchContext) => Promise<void>;

export interface Target {
  readonly text: string;
  readonly isMet: boolean;
}

export function rounded(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

/** Prints one figure. A missed target makes the whole benchmark exit 1. */
export function show(what: string, figure: string, target?: Target): void {
  console.log(`  ${what}: ${figure}${target ? ` (target ${target.text}: ${target.isMet ? 'met' : 'MISSED'})` : ''}`);
  if (target?.isMet === false) process.exitCode = 1;
}

export function median(values: readonly number[]): number {
  return values.toSorted((one, other) => one - other)[values.length >> 1];
}

/** Measures the things in turn, several times over, so that a change in the machine's load hits all alike. */
export async function medians(times: number, measures: readonly (() => Promise<number>)[]): Promise<number[]> {
  const samples = measures.map((): number[] => []);
  for (let time = 0; time < times; time++) {
    for (const [index, measure] of measures.entries()) samples[index].push(await measure());
  }
  return samples.map(median);
}
