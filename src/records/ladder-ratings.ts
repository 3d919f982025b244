// Everybody's rating on the scale of a ladder, whose levels stay where it puts them.
import { InputError } from '../base/errors.ts';
import { groupBy } from '../base/maps.ts';
import { counted } from '../base/numerals.ts';
import { isCalibratedFor } from '../games/calibrated.ts';
import { barePool, poolKey, type Pool } from '../games/index.ts';
import type { Entry } from '../match/batch.ts';
import type { Ladder } from '../roster/ladder-file.ts';
import { hashOfLabel } from '../roster/players.ts';
import type { Rating } from '../stats/pool.ts';
import type { Database } from '../store/database.ts';
import { playerId } from '../store/logs.ts';
import { chosenPools, rateStored, type RatingFilter } from '../store/ratings.ts';
import { entriesOf, listRuns, type Run } from '../store/runs.ts';
import { nameKey, recordedLevels } from './log.ts';
import { summarizePeople, type People } from './people-summary.ts';
import { peopleIn, type Results } from './people.ts';

export interface LadderRating extends Pick<
  Rating,
  'bot' | 'elo' | 'low' | 'high' | 'bound' | 'fixed' | 'games' | 'wins' | 'draws' | 'losses'
> {
  readonly kind: 'level' | 'bot' | 'person';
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

/** Whether a run has a stranger with a level's name, as a log does that was imported without its ladder. */
function isUnlinkedLog(db: Database, { id, config }: Run, levels: readonly RatedLevel[]): boolean {
  const names = new Set(levels.map(({ label }) => nameKey(label)));
  const isStranger = ({ label, hash }: Entry): boolean => names.has(nameKey(label)) && hash === hashOfLabel(label);
  return !config.isLog && entriesOf(db, id).some(isStranger);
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
  const summary = logged.games > 0 ? summarizePeople(logged.people, levels, logged.games) : undefined;
  const ofPeople = Array.from(summary?.ratings ?? [], ([{ label = '', results }, estimate]): LadderRating => {
    return { bot: label, kind: 'person', ...estimate, bound: null, fixed: false, ...tallyOf(results) };
  });
  const [bots, unlinked] = botsOn(db, { ...filter, ...pool }, levels, logged.levelResults);
  const notices = [
    ...runs
      .filter((run) => isUnlinkedLog(db, run, levels))
      .map(
        ({ id }) =>
          `Left out: run ${id}, which was imported without --ladder. Import its file again with --ladder and --replace ${id}.`,
      ),
    logs.length === 0 && 'No log of people is stored. Import one with "arena import LOG --ladder FILE".',
    logged.otherGames > 0 &&
      `Left out: ${counted(logged.otherGames, 'game')} of the logs in which no person met a level of this very ladder.`,
    unlinked > 0 && `Left out: ${counted(unlinked, 'bot')} that no games link to a level.`,
  ].filter((notice) => notice !== false);
  return {
    ...pool,
    ratings: [...bots, ...ofPeople].sort((one, other) => other.elo - one.elo),
    people: summary?.people ?? null,
    notices,
  };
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
