// Reads each person's games against a ladder's levels from the stored logs of one pool.
import { cached } from '../base/maps.ts';
import type { Entry } from '../match/batch.ts';
import { resultOf, type Result } from '../match/record.ts';
import { hashOfLabel } from '../roster/players.ts';
import type { Encounter } from '../stats/people/histories.ts';
import { rankedBy, type RankBy } from '../stats/ranking.ts';
import { pointsAgainst } from '../stats/scale.ts';
import { chunksOf } from '../store/chunks.ts';
import type { Database } from '../store/database.ts';
import { abandonedIn, playerId } from '../store/logs.ts';
import { entriesOf, type Run } from '../store/runs.ts';

export type Results = Record<Result, number>;

export interface Person {
  /** Unknown for one who finished no game. */
  label?: string;
  /** Oldest first. */
  readonly history: (Encounter & { readonly time: number })[];
  readonly results: Results;
}

export interface LoggedPeople {
  readonly people: readonly Person[];
  /** By level, its own results against them. */
  readonly levelResults: readonly Results[];
  /** Finished games in which a person met a level, and the others. */
  readonly games: number;
  readonly otherGames: number;
}

/** A level's place in the ladder, a person, or another bot. */
type Player = number | Person | undefined;

const noResults = (): Results => ({ win: 0, draw: 0, loss: 0 });

/** Adds the game to the history of each person in it. Without `ranks`, it was abandoned. */
function addGame(seats: readonly Player[], time: number, ranks?: readonly number[]): boolean {
  const levels = [...new Set(seats.filter((player) => typeof player === 'number'))];
  const people =
    levels.length === 0 ? [] : seats.flatMap((person, seat) => (typeof person === 'object' ? [{ person, seat }] : []));
  for (const { person, seat } of people) {
    if (ranks) person.results[resultOf(ranks, seat)]++;
    for (const level of levels) {
      const rivals = [...seats.keys()].filter((other) => seats[other] === level);
      const points = ranks && rivals.reduce((sum, other) => sum + pointsAgainst(ranks[seat], ranks[other]), 0);
      const [score, weight] = [
        points === undefined ? null : points / rivals.length,
        rivals.length / (seats.length - 1),
      ];
      person.history.push({ level, isFirstSeat: seat === 0, score, weight, time });
    }
  }
  return people.length > 0;
}

export function peopleIn(db: Database, logs: readonly Run[], levels: readonly Entry[], rankBy?: RankBy): LoggedPeople {
  const places = new Map(levels.map((level, place) => [playerId(level), place]));
  const people = new Map<string, Person>();
  const personOf = (id: string): Person => cached(people, id, () => ({ history: [], results: noResults() }));
  const imports = [...new Set(logs.map(({ created }) => created))].toSorted();
  const seen = new Set<string>();
  const levelResults = levels.map(noResults);
  let games = 0;
  for (const run of logs) {
    const start = imports.indexOf(run.created) * 2 ** 31;
    const players = entriesOf(db, run.id).map((entry): Player => {
      const id = playerId(entry);
      if (entry.hash === hashOfLabel(entry.label)) return Object.assign(personOf(id), { label: entry.label });
      return places.get(id) ?? places.get(playerId(entry, run.config.limits));
    });
    for (const chunk of chunksOf(db, run)) {
      const { entries, ranks, rounds, seats } = rankedBy(chunk.outcomes, rankBy);
      for (const [game, round] of rounds.entries()) {
        const [table, placings] = [entries, ranks].map((cells) => [
          ...cells.subarray(game * seats, (game + 1) * seats),
        ]);
        const seated = table.map((entry) => players[entry]);
        if (!addGame(seated, start + round, placings)) continue;
        games++;
        for (const [seat, player] of seated.entries())
          if (typeof player === 'number') levelResults[player][resultOf(placings, seat)]++;
      }
    }
    for (const { key, round, seats } of abandonedIn(db, [run])) {
      if (!seen.has(key))
        addGame(
          seats.map((id) => places.get(id) ?? personOf(id)),
          start + round,
        );
      seen.add(key);
    }
  }
  for (const { history } of people.values()) history.sort((one, other) => one.time - other.time);
  const played = logs.reduce((sum, run) => sum + run.played, 0);
  return {
    people: [...people.values()].filter(({ history }) => history.length > 0),
    levelResults,
    games,
    otherGames: played - games,
  };
}
