// Finds the settings of a ladder. Only neighbours play, since a lopsided match says little.
import { findTrends, StrengthCurve, type Lead } from '../../stats/curve.ts';
import { Z95 } from '../../stats/scale.ts';
import type { Verdict } from '../steps.ts';
import { describeTrends, evenPlaces, playablePlaces, rungAt, type Bench } from './bench.ts';
import { MAX_LEVELS, type LadderGoal, type Rung, type Subject } from './plan.ts';

const SURVEY_CELLS = 8;
/** A cell of the survey with a larger lead is halved, this many times at most. */
const LOPSIDED_ELO = 450;
const MAX_HALVINGS = 3;

export interface Fault {
  /** A pass is only worth knowing. */
  readonly verdict: Verdict;
  readonly notice: string;
}

export interface FoundLadder {
  readonly rungs: readonly Rung[];
  /** The gaps that were asked for, if any were. */
  readonly gaps: readonly number[] | null;
  /** Whether its steps are given by another ladder, and so need not be alike. */
  readonly mayBeUneven?: boolean;
  readonly faults: readonly Fault[];
}

function neighbours(places: readonly number[]): { place: number; other: number }[] {
  return places.slice(1).map((place, at) => ({ place, other: places[at] }));
}

/** A chain of leads from one end to the other. */
async function survey(bench: Bench, subject: Subject): Promise<Lead[]> {
  let chain = await bench.measure(subject, neighbours(evenPlaces(subject, SURVEY_CELLS)));
  const halvesOf = ({ place, other, elo }: Lead): ReturnType<typeof neighbours> => {
    const places = playablePlaces(subject, [other as number, ((other as number) + place) / 2, place]);
    return Math.abs(elo) > LOPSIDED_ELO && places.length === 3 ? neighbours(places) : [];
  };
  for (let halving = 0; halving < MAX_HALVINGS && chain.flatMap(halvesOf).length > 0; halving++) {
    const halves = await bench.measure(subject, chain.flatMap(halvesOf));
    chain = [...chain.filter((lead) => halvesOf(lead).length === 0), ...halves].toSorted((a, b) => a.place - b.place);
  }
  return chain;
}

/** Where the curve has the wanted gaps, as far as it reaches. */
function placesOn(
  curve: StrengthCurve,
  { from, to }: { from: number; to: number },
  { levels, gaps }: LadderGoal,
): number[] {
  const count = levels ?? MAX_LEVELS;
  const top = curve.eloAt(to);
  const equalGap = (top - curve.eloAt(from)) / (count - 1);
  const places = [from];
  for (let elo = curve.eloAt(from); places.length < count;) {
    elo += gaps ? gaps[(places.length - 1) % gaps.length] : equalGap;
    if (!gaps && places.length === count - 1) places.push(to);
    else if (elo > top) break;
    else places.push(curve.crossing(elo, places.at(-1)) ?? to);
  }
  return places;
}

export async function searchLadder(bench: Bench, goal: LadderGoal): Promise<FoundLadder> {
  const { subject, levels, gaps } = goal;
  const leads = await survey(bench, subject);
  let trends = findTrends(leads);
  if (!trends.rise && !trends.fall) {
    // The errors of a chain add up, and can hide a small difference between its ends.
    const ends = await bench.measure(subject, neighbours([0, 1]));
    trends = findTrends(ends, Z95);
    leads.push(...ends);
  }
  const faults = describeTrends(subject, trends).map((notice): Fault => ({ verdict: 'pass', notice }));
  const fail = (notice: string): unknown => faults.push({ verdict: 'fail', notice });
  if (!trends.rise) return { rungs: [], gaps, faults };

  const propose = (): { wanted: number[]; places: number[]; span: number } => {
    const curve = new StrengthCurve(leads);
    const stretch = trends.fall ? curve.climb() : { from: 0, to: 1 };
    const wanted = placesOn(curve, stretch, goal);
    return {
      wanted,
      places: playablePlaces(subject, wanted),
      span: curve.eloAt(stretch.to) - curve.eloAt(stretch.from),
    };
  };
  for (let pass = 0; pass < bench.effort.passes && propose().places.length > 1; pass++) {
    leads.push(...(await bench.measure(subject, neighbours(propose().places))));
  }

  const { wanted, places, span } = propose();
  const needed = levels ?? Math.max(2, wanted.length);
  if (wanted.length < needed) {
    fail(
      `The gaps are out of reach: the settings span about ${Math.round(span)} Elo, which holds ${wanted.length} of the ${needed} levels.`,
    );
  }
  if (places.length < wanted.length) {
    fail(`"${subject.axis.name}" is too coarse for ${wanted.length} levels: they fall on ${places.length} values.`);
  }
  return {
    rungs: places.map((place) => rungAt(subject, place)),
    gaps: places.length === wanted.length ? gaps : null,
    faults,
  };
}
