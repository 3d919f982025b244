import { barePool, describePool, type Pool } from '../../games/index.ts';
import type { Entry } from '../../match/batch.ts';
import { specOf } from '../../roster/spec.ts';
import type { Change, Lead } from '../../stats/curve.ts';
import { entriesOf, type Run, type RunConfig } from '../../store/runs.ts';
import { placeOf, settingAt, variantOf } from '../axis.ts';
import { meetingDirector, meetingResults, type Meeting, type MeetingResult, type MeetingResults } from '../meetings.ts';
import type { Steps } from '../steps.ts';
import type { Effort, Part, Rung, Subject } from './plan.ts';

/** The share of the check's games that one measurement of the search gets. */
const SEARCH_SHARE = 0.5;

export interface Measurement extends MeetingResult {
  readonly bot: string;
  readonly opponent: string;
}

/** Plays a calibration's meetings, each batch of them as a step with openings of its own. */
export class Bench {
  readonly effort: Effort;
  readonly #steps: Steps;
  readonly #begun: { readonly run: Run; readonly meetings: readonly Meeting[] }[] = [];
  #part: Pick<Part, 'settings' | 'book'> = {};

  constructor(steps: Steps, effort: Effort) {
    this.#steps = steps;
    this.effort = effort;
  }

  /** The rules that it plays under now. */
  get pool(): Pool {
    return barePool(this.#part.settings ?? this.#steps.parent.config);
  }

  turnTo(part: Part): void {
    this.#part = part;
  }

  /** Every meeting that has games so far, in the order of play. */
  get measurements(): Measurement[] {
    const { db } = this.#steps.session;
    return this.#begun.flatMap(({ run, meetings }) => {
      const labels = entriesOf(db, run.id).map(({ label }) => label);
      return meetingResults(db, run, meetings)
        .map(({ played }, at) => ({
          bot: labels[meetings[at].bot],
          opponent: labels[meetings[at].opponent],
          ...played,
        }))
        .filter(({ games }) => games > 0);
    });
  }

  /** Games fall geometrically from the weak end, at 0, to the strong end, as their cost usually rises. */
  roundsAt(place: number, share = 1): number {
    const { games, topGames } = this.effort;
    return this.roundsOf(Math.round(share * games * (topGames / games) ** place));
  }

  roundsOf(games: number): number {
    return Math.ceil(Math.max(1, games) / this.pool.rules.players);
  }

  /** The games that a result rests on. Unlike the search's, they count in the ratings. */
  check(bots: readonly Entry[], meetings: readonly Meeting[]): Promise<{ run: Run; results: MeetingResults[] }> {
    return this.#play(this.#part.settings ? `check of ${describePool(this.pool)}` : 'check', 'run', bots, meetings);
  }

  async search(
    bots: readonly Entry[],
    meetings: readonly Meeting[],
    config?: Partial<RunConfig>,
  ): Promise<MeetingResults[]> {
    return (await this.#play(`search ${this.#begun.length + 1}`, 'calibrate', bots, meetings, config)).results;
  }

  /** Measures each place against the other place, or where that is null against `opponent`. */
  async measure(subject: Subject, pairs: readonly Pick<Lead, 'place' | 'other'>[], opponent?: Entry): Promise<Lead[]> {
    const places = [...new Set(pairs.flatMap(({ place, other }) => (other === null ? [place] : [other, place])))];
    const bots = [...places.map((place) => rungAt(subject, place)), ...(opponent ? [opponent] : [])];
    const meetings = pairs.map(({ place, other }) => ({
      bot: places.indexOf(place),
      opponent: other === null ? places.length : places.indexOf(other),
      rounds: this.roundsAt(place, SEARCH_SHARE),
    }));
    const results = await this.search(bots, meetings);
    return pairs.map((pair, at) => ({ ...pair, ...results[at].played }));
  }

  async #play(
    name: string,
    kind: string,
    bots: readonly Entry[],
    meetings: readonly Meeting[],
    own?: Partial<RunConfig>,
  ): ReturnType<Bench['check']> {
    const { session } = this.#steps;
    const { settings, book } = this.#part;
    const config = { ...settings, ...own, seed: this.#steps.seedOf(this.#begun.length) };
    const run = await this.#steps.complete({ name, kind, bots, config, meetings, book }, (started) => {
      this.#begun.push({ run: started, meetings });
      return meetingDirector(started, meetings);
    });
    return { run, results: meetingResults(session.db, run, meetings) };
  }
}

export function rungAt(subject: Subject, place: number): Rung {
  const { source, given, axis } = subject;
  const value = settingAt(axis, place);
  const values = { [axis.name]: value };
  return { ...variantOf(subject, values), spec: specOf(source, { ...given, ...values }), value };
}

/** The places of the settings nearest to these, in order and each once. */
export function playablePlaces({ axis }: Subject, places: readonly number[]): number[] {
  return [...new Set(places.map((place) => placeOf(axis, settingAt(axis, place)) + 0))].toSorted((a, b) => a - b);
}

export function evenPlaces(subject: Subject, cells: number): number[] {
  const knots = Array.from({ length: cells + 1 }, (_, knot) => knot / cells);
  return playablePlaces(subject, knots);
}

/** What is amiss in how strength follows the parameter. */
export function describeTrends({ axis }: Subject, { rise, fall }: { rise?: Change; fall?: Change }): string[] {
  const { name, from, to } = axis;
  const drop =
    fall &&
    `it falls by about ${Math.round(-fall.elo)} Elo from ${name}=${settingAt(axis, fall.from)} to ${name}=${settingAt(axis, fall.to)}`;
  if (rise) return drop ? [`Strength does not rise all the way: ${drop}.`] : [];
  const finding = drop
    ? `${drop}. To search the other way, give --from ${to} --to ${from}`
    : 'these games show no difference';
  return [`Strength does not rise from ${name}=${from} to ${name}=${to}: ${finding}.`];
}
