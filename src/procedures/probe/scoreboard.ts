// Plays a probe's games as steps, and keeps their results by seat.
import { cached } from '../../base/maps.ts';
import type { Entry } from '../../match/batch.ts';
import type { Outcomes } from '../../match/outcomes.ts';
import type { StatedSettings } from '../../match/settings.ts';
import { defaultOpeningPlies } from '../../options/settings.ts';
import type { Sample } from '../../stats/excess.ts';
import { pointsAgainst } from '../../stats/scale.ts';
import { chunksOf } from '../../store/chunks.ts';
import type { RunConfig } from '../../store/runs.ts';
import { fixedDirector } from '../../tournament/director.ts';
import type { Steps } from '../steps.ts';

export type ProbeSettings = StatedSettings & Partial<Pick<RunConfig, 'keepGoing'>>;

/** The guest takes one seat, and the host all the others. */
export type Pairing = readonly [guest: Entry, host: Entry];

/** One game, from the guest's side. */
export interface Played {
  readonly id: number;
  readonly seat: number;
  /** Its mean result against one other seat. */
  readonly score: number;
  /** Whether no seat did better. */
  readonly isFirst: boolean;
  /** The same for games that are alike up to symmetry. A forfeit is no luck, so each has its own. */
  readonly line: number;
}

export function sampleOf(games: readonly Played[]): Sample {
  return { score: games.reduce((sum, { score }) => sum + score, 0) / Math.max(1, games.length), games: games.length };
}

function playedOf({ seats, ranks, lines, forfeits }: Outcomes, game: number, seat: number, id: number): Played {
  const all = ranks.subarray(game * seats, (game + 1) * seats);
  const points = Array.from(all).reduce((sum, rank) => sum + pointsAgainst(all[seat], rank), -0.5);
  const isForfeited = forfeits.subarray(game * seats, (game + 1) * seats).some(Boolean);
  return { id, seat, score: points / (seats - 1), isFirst: all[seat] === 1, line: isForfeited ? -id : lines[game] };
}

export class Scoreboard {
  readonly #steps: Steps;
  readonly #settings: ProbeSettings;
  readonly #games = new Map<Entry, Map<Entry, Played[]>>();

  /** Its games start on the empty board, or else after the usual random opening. */
  constructor(steps: Steps, settings: ProbeSettings, start: 'empty' | 'random') {
    this.#steps = steps;
    this.#settings = { ...settings, openingPlies: start === 'empty' ? 0 : defaultOpeningPlies(settings) };
  }

  gamesOf([guest, host]: Pairing, seat?: number): Played[] {
    const games = cached(
      cached(this.#games, guest, () => new Map()),
      host,
      () => [],
    );
    return seat === undefined ? games : games.filter((game) => game.seat === seat);
  }

  /**
   * Plays until each pairing has so many rounds. They are trials, so no rating counts them. A bot may forfeit every
   * game against one trick, so only a step with ordinary games too `mayStop` for that.
   */
  async fill(name: string, pairings: readonly Pairing[], rounds: number, { mayStop = false } = {}): Promise<void> {
    const steps = this.#steps;
    const { players } = this.#settings.rules;
    const schedule = [...new Map(pairings.map((pairing) => [this.gamesOf(pairing), pairing]))].flatMap(
      ([games, pairing]) => Array<Pairing>(Math.max(0, rounds - games.length / players)).fill(pairing),
    );
    if (schedule.length === 0) return;
    const bots = [...new Set(schedule.flat())];
    const seed = steps.seedAfter([name, this.#settings.seed]);
    const config = {
      ...this.#settings,
      seed,
      games: schedule.length * players,
      trial: true,
      sharesLuck: false,
      ...(!mayStop && { keepGoing: true }),
    } as const;
    const tableOf = (round: number): number[] =>
      Array.from({ length: players }, (_, place) => bots.indexOf(schedule[round][Math.min(place, 1)]));
    // A book of one empty line stands in for any book of the procedure's run.
    const step = { name, kind: 'probe', bots, config, book: [[]] };
    const run = await steps.complete(step, () => fixedDirector(tableOf));
    let index = 0;
    for (const { firstId, outcomes } of chunksOf(steps.session.db, run)) {
      for (let game = 0; game < outcomes.games; game++, index++) {
        const seat = (players - (index % players)) % players;
        this.gamesOf(schedule[Math.floor(index / players)]).push(playedOf(outcomes, game, seat, firstId + game));
      }
    }
  }
}
