// What the people of a log are like, level by level.
import { groupBy } from '../base/maps.ts';
import { adviceOn, judgeStep, type StepVerdict } from '../stats/people/advice.ts';
import { Survey, type Estimate, type Figures } from '../stats/people/survey.ts';
import type { EloEstimate } from '../stats/scale.ts';
import type { Person } from './people.ts';

export interface LevelForPeople {
  readonly name: string;
  readonly elo: number;
  readonly games: number;
  readonly abandoned: number;
  /** The mean score of all people, had they played it. */
  readonly score: number;
  readonly scoreLow: number;
  readonly scoreHigh: number;
  /** The same, had they lost the games that they abandoned. */
  readonly scoreIfLost: number;
  /** How many score nearer to a half against it than against any other. */
  readonly suits: number;
  readonly suitsLow: number;
  readonly suitsHigh: number;
  /** In Elo against people, from the level below. */
  readonly step: (Estimate & { readonly calibrated: number; readonly verdict: StepVerdict }) | null;
}

export interface People extends Pick<Figures, 'median' | 'belowLadder' | 'aboveLadder'> {
  /** Those who finished a game against a level. */
  readonly count: number;
  readonly games: number;
  readonly abandoned: number;
  readonly levels: readonly LevelForPeople[];
  readonly advice: readonly string[];
}

const hasFinished = ({ history }: Person): boolean => history.some(({ score }) => score !== null);

/** At least one of the `games` must be finished. */
export function summarizePeople(
  everybody: readonly Person[],
  levels: readonly { readonly label: string; readonly elo: number }[],
  games: number,
): { people: People; ratings: Map<Person, EloEstimate> } {
  const [names, elos] = [levels.map(({ label }) => label), levels.map(({ elo }) => elo)];
  const people = everybody.filter(hasFinished);
  const survey = new Survey(
    elos,
    people.map(({ history }) => history),
  );
  const byLevel = groupBy(
    everybody.flatMap(({ history }) => history),
    ({ level, score }) => `${level} ${score === null}`,
  );
  const countAt = (level: number, isAbandoned: boolean): number => byLevel.get(`${level} ${isAbandoned}`)?.length ?? 0;
  const abandoned = levels.reduce((sum, _, at) => sum + countAt(at, true), 0);
  const asLost = ({ history }: Person): Person['history'] =>
    history.map((game) => (game.score === null ? { ...game, score: 0 } : game));
  const ifLost = abandoned > 0 ? new Survey(elos, everybody.map(asLost), survey).figures : undefined;
  const { figures } = survey;
  const { median, belowLadder, aboveLadder, scores, suited, steps } = figures;
  // Rounding the running sum makes the counts add up.
  const suitedBelow = (end: number): number =>
    end === levels.length
      ? people.length
      : Math.round(people.length * suited.slice(0, end).reduce((sum, { value }) => sum + value, 0));
  const rows = levels.map(({ label: name, elo }, at): LevelForPeople => {
    const calibrated = Math.round(elo - elos[at - 1]);
    return {
      name,
      elo,
      games: countAt(at, false),
      abandoned: countAt(at, true),
      score: scores[at].value,
      scoreLow: scores[at].low,
      scoreHigh: scores[at].high,
      scoreIfLost: (ifLost ?? figures).scores[at].value,
      suits: Math.max(0, suitedBelow(at + 1) - suitedBelow(at)),
      suitsLow: Math.floor(people.length * suited[at].low),
      suitsHigh: Math.ceil(people.length * suited[at].high),
      step: at === 0 ? null : { ...steps[at - 1], calibrated, verdict: judgeStep(steps[at - 1], calibrated) },
    };
  });
  const advice = adviceOn(figures, names, elos, abandoned, ifLost);
  const ratings = new Map(people.map((person, at) => [person, survey.ratingOf(at)]));
  return {
    people: { count: people.length, games, abandoned, median, belowLadder, aboveLadder, levels: rows, advice },
    ratings,
  };
}
