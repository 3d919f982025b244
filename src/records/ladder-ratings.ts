// Everybody's rating on the scale of a ladder, whose levels stay where it puts them.
import { InputError } from '../base/errors.ts';
import { groupBy } from '../base/maps.ts';
import { counted } from '../base/numerals.ts';
import { isCalibratedFor } from '../games/calibrated.ts';
import { barePool, poolKey, type Pool } from '../games/index.ts';
import type { Entry } from '../match/batch.ts';
import type { Ladder } from '../roster/ladder-file.ts';
import { adviceOn, judgeStep, type StepVerdict } from '../stats/people/advice.ts';
import { Survey, type Estimate, type Figures } from '../stats/people/survey.ts';
import type { Rating } from '../stats/pool.ts';
import type { Database } from '../store/database.ts';
import { playerId } from '../store/logs.ts';
import { chosenPools, rateStored, type RatingFilter } from '../store/ratings.ts';
import { listRuns, type Run } from '../store/runs.ts';
import { recordedLevels } from './log.ts';
import { peopleIn, type Person, type Results } from './people.ts';

export interface LadderRating extends Pick<
  Rating,
  'bot' | 'elo' | 'low' | 'high' | 'bound' | 'fixed' | 'games' | 'wins' | 'draws' | 'losses'
> {
  readonly kind: 'level' | 'bot' | 'person';
}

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

export interface LadderPoolRatings extends Pool {
  /** The highest first. */
  readonly ratings: readonly LadderRating[];
  readonly people: People | null;
  readonly notices: readonly string[];
}

export interface LadderRatings {
  readonly pools: readonly LadderPoolRatings[];
  /** Of the pool that has the most. */
  readonly people: People | null;
}

type RatedLevel = Entry & { readonly elo: number };

function tallyOf({ win, draw, loss }: Results): Pick<Rating, 'games' | 'wins' | 'draws' | 'losses'> {
  return { games: win + draw + loss, wins: win, draws: draw, losses: loss };
}

const hasFinished = ({ history }: Person): boolean => history.some(({ score }) => score !== null);

function surveyOf(
  everybody: readonly Person[],
  levels: readonly RatedLevel[],
  games: number,
): [People, LadderRating[]] {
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
  const ratings = people.map(({ label, results }, at): LadderRating => {
    return {
      bot: label as string,
      kind: 'person',
      ...survey.ratingOf(at),
      bound: null,
      fixed: false,
      ...tallyOf(results),
    };
  });
  return [{ count: people.length, games, abandoned, median, belowLadder, aboveLadder, levels: rows, advice }, ratings];
}

/** The levels, and the bots that games link to one. Each group of those is anchored at its level with the most games. */
function botsOn(
  db: Database,
  filter: RatingFilter,
  levels: readonly RatedLevel[],
  againstPeople: readonly Results[],
): [LadderRating[], unlinked: number] {
  const pool = chosenPools(db, filter).at(0);
  const byId = new Map(levels.map((level) => [playerId(level), level]));
  const levelOf = ({ hash, params, limits }: Rating): RatedLevel | undefined =>
    byId.get(playerId({ hash, params }, limits));
  const played = (pool ? rateStored(db, pool).ratings : []).toSorted((one, other) => one.games - other.games);
  const anchors = new Map(
    played.filter(levelOf).map((each) => [each.group, { bot: each.bot, elo: levelOf(each)!.elo }]),
  );
  const linked = new Set(played.filter((each) => anchors.has(each.group) && !levelOf(each)).map(({ bot }) => bot));
  const rated = pool && linked.size > 0 ? rateStored(db, pool, [...anchors.values()]).ratings : [];
  const bots = rated
    .filter(({ bot }) => linked.has(bot))
    .map(({ bot, elo, low, high, bound, games, wins, draws, losses }): LadderRating => ({
      bot,
      kind: 'bot',
      elo,
      low,
      high,
      bound,
      fixed: false,
      games,
      wins,
      draws,
      losses,
    }));
  const fixed = levels.map((level, at): LadderRating => {
    const { wins = 0, draws = 0, losses = 0 } = played.findLast((each) => levelOf(each) === level) ?? {};
    const { label: bot, elo } = level;
    const { win, draw, loss } = againstPeople[at];
    const tally = tallyOf({ win: win + wins, draw: draw + draws, loss: loss + losses });
    return { bot, kind: 'level', elo, low: elo, high: elo, bound: null, fixed: true, ...tally };
  });
  return [[...fixed, ...bots], played.filter(({ group }) => !anchors.has(group)).length];
}

function ratePool(
  db: Database,
  runs: readonly Run[],
  levels: readonly RatedLevel[],
  filter: RatingFilter,
): LadderPoolRatings {
  const pool = barePool(runs[0].config);
  const logs = runs.filter(({ config }) => config.isLog && !config.isPlayedOn);
  const logged = peopleIn(db, logs, levels, filter.rankBy);
  const [people, ofPeople] = logged.games > 0 ? surveyOf(logged.people, levels, logged.games) : [null, []];
  const [bots, unlinked] = botsOn(db, { ...filter, ...pool }, levels, logged.levelResults);
  const notices = [
    logs.length === 0 &&
      'No log of people is stored. Import one with "arena import LOG --ladder FILE", and with --replace if it was imported without.',
    logged.otherGames > 0 &&
      `Left out: ${counted(logged.otherGames, 'game')} of the logs in which no person met a level of this very ladder.`,
    unlinked > 0 && `Left out: ${counted(unlinked, 'bot')} that no games link to a level.`,
  ].filter((notice) => notice !== false);
  return { ...pool, ratings: [...bots, ...ofPeople].sort((one, other) => other.elo - one.elo), people, notices };
}

export function rateOnLadder(db: Database, ladder: Ladder, filter: RatingFilter): LadderRatings {
  const pools = [...groupBy(listRuns(db, filter), ({ config }) => poolKey(config)).values()].flatMap((runs) => {
    const calibrated = ladder.pools.find((each) => isCalibratedFor(each, runs[0].config));
    if (!calibrated) return [];
    const levels = recordedLevels(ladder, calibrated).map((level, at) => {
      const { elo } = calibrated.levels[at];
      if (elo === undefined)
        throw new InputError(
          `${ladder.path} gives "${level.label}" no "elo". Measure it with "arena calibrate --check".`,
        );
      return { ...level, elo };
    });
    return [ratePool(db, runs, levels, filter)];
  });
  if (pools.length === 0)
    throw new InputError(`No stored games match the rules that ${ladder.path} was calibrated for.`);
  const [most] = pools.toSorted((one, other) => (other.people?.count ?? 0) - (one.people?.count ?? 0));
  return { pools, people: most.people };
}
