import type { PlayedGames } from '../match/played.ts';

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The games of a run that are handed out or finished, but not yet stored. Games finish in any order. */
export class Backlog {
  /** From the first index of each span to its end. */
  readonly #claimed = new Map<number, number>();
  readonly #finished = new Map<number, PlayedGames>();

  /** How many finished parts wait for an earlier game. */
  get waitingParts(): number {
    return this.#finished.size;
  }

  get waiting(): PlayedGames[] {
    return [...this.#finished.values()];
  }

  /** The first unclaimed games from `from` on. The span is empty when there are none before `limit`. */
  firstGap(from: number, limit: number): Span {
    let start = from;
    while (this.#claimed.has(start)) start = this.#claimed.get(start) as number;
    return { start, end: Math.min(limit, ...[...this.#claimed.keys()].filter((other) => other > start)) };
  }

  claim({ start, end }: Span): void {
    this.#claimed.set(start, end);
  }

  /** `parts` are the first games of the span that was claimed at their start. The rest of it is free again. */
  finish(parts: readonly PlayedGames[]): void {
    for (const part of parts) {
      this.#claimed.set(part.firstIndex, part.firstIndex + part.games);
      this.#finished.set(part.firstIndex, part);
    }
  }

  take(index: number): PlayedGames | undefined {
    const part = this.#finished.get(index);
    if (part && this.#finished.delete(index)) this.#claimed.delete(index);
    return part;
  }
}
