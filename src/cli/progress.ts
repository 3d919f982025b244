import { formatDuration } from '../base/numerals.ts';
import type { Run } from '../store/runs.ts';
import { printable } from '../text/terminal.ts';
import type { Progress } from '../tournament/runner.ts';
import { Pace } from './pace.ts';
import { StatusLine } from './status-line.ts';

const BAR_WIDTH = 16;

/** A line on stderr with the games played, their rate and the time left. */
export class ProgressBar {
  readonly #statusLine = new StatusLine();
  readonly #startMs = performance.now();
  readonly #pace: Pace;

  constructor(run: Run) {
    this.#pace = new Pace(run.played);
  }

  update({ run: { config }, games, status }: Progress): void {
    const elapsedMs = performance.now() - this.#startMs;
    const rate = this.#pace.gamesPerSecond(elapsedMs, games);
    const speed = `${rate.toFixed(rate < 10 ? 2 : 0)} games/s`;
    const filled = Math.round(BAR_WIDTH * Math.min(1, games / config.games));
    // A run that stops when it knows enough has no end to count down to.
    const parts =
      config.sprt || config.precision
        ? [`${games} games`, speed]
        : [
            `[${'#'.repeat(filled).padEnd(BAR_WIDTH, '-')}] ${games}/${config.games}`,
            speed,
            rate > 0 ? `${formatDuration(Math.max(0, config.games - games) / rate)} left` : '',
          ];
    this.#statusLine.show(() => printable([...parts, status].filter((part) => part !== '').join(' | ')));
  }

  stop(): void {
    this.#statusLine.clear();
  }
}
