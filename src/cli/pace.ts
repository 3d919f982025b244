/** The rate is taken over at least this long, and at least so many arrivals of games. */
const WINDOW_MS = 20_000;
const WINDOW_ARRIVALS = 8;

/** A run's recent speed. Its mean would mislead: a ladder plays its slowest games last. */
export class Pace {
  readonly #arrivals: { ms: number; games: number }[];

  constructor(gamesAtStart: number) {
    this.#arrivals = [{ ms: 0, games: gamesAtStart }];
  }

  /** `ms` counts from the start. */
  gamesPerSecond(ms: number, games: number): number {
    const arrivals = this.#arrivals;
    if (games !== arrivals.at(-1)?.games) arrivals.push({ ms, games });
    while (arrivals.length > WINDOW_ARRIVALS + 1 && ms - arrivals[1].ms >= WINDOW_MS) arrivals.shift();
    return Math.max(0, (1000 * (games - arrivals[0].games)) / (ms - arrivals[0].ms) || 0);
  }
}
