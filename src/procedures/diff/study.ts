// Goes through the games of two bots a few rounds at a time, and adds up which moves differ and what each phase gains.
import { sumOf } from '../../base/numerals.ts';
import { entryOf } from '../../match/batch.ts';
import { ForfeitTally } from '../../match/forfeit-tally.ts';
import type { BotForfeits, Forfeit, GameRecord } from '../../match/record.ts';
import { gameIdOf } from '../../store/chunks.ts';
import { recordReader } from '../../store/records.ts';
import { entriesOf, type Run } from '../../store/runs.ts';
import type { Steps } from '../steps.ts';
import { compareMoves, type Ask, type Difference, type Tally } from './moves.ts';
import { gainsOf, handOver, type Gain, type HandedOver } from './phases.ts';
import { worthJudging } from './verdicts.ts';

const ROUNDS_IN_A_PART = 5;
const USUAL_PHASES = 3;
/** So many games show how long one usually is. */
const GAMES_MEASURED = 100;

export interface Phase extends Gain, Tally {
  readonly from: number;
  /** The first ply after it. */
  readonly to: number;
}

/** Its own counts are of the positions in which both bots were asked. */
export interface Study extends Tally {
  /** For each bot: in how many of its own positions it was asked again, and how often it chose another move. */
  readonly repeats: readonly Tally[];
  /** Empty if no game was free of forfeits. */
  readonly phases: readonly Phase[];
  /** What the phases add up to, and the games behind them. */
  readonly whole: (Gain & { readonly games: number }) | null;
  /** Those of a bot that was asked again, or that took a game over. */
  readonly unstoredForfeits: readonly BotForfeits[];
}

interface Part {
  readonly byPhase: readonly Tally[];
  readonly repeats: readonly Tally[];
  readonly differences: readonly Difference[];
  readonly handedOver: readonly HandedOver[];
  readonly forfeits: readonly (Forfeit & { readonly bot: string })[];
  readonly firstPly: number;
  readonly endPly: number;
}

function total(tallies: readonly Tally[]): Tally {
  return { moves: sumOf(tallies.map(({ moves }) => moves)), changed: sumOf(tallies.map(({ changed }) => changed)) };
}

/** Equal parts of a usual game, after its random opening. */
function usualCuts(records: readonly GameRecord[]): number[] {
  const whole = records.filter(({ forfeits }) => forfeits.length === 0);
  const middle = whole.toSorted((one, other) => one.moves.length - other.moves.length)[whole.length >> 1];
  if (!middle) return [];
  const { openingPlies, moves } = middle;
  const cutAt = (phase: number): number =>
    openingPlies + Math.round((phase * (moves.length - openingPlies)) / USUAL_PHASES);
  return [...new Set(Array.from({ length: USUAL_PHASES }, (_, phase) => cutAt(phase)))].slice(1);
}

/** `run` holds the games of the two. Returns up to `wanted` differences too. */
export async function studyGames(
  steps: Steps,
  run: Run,
  givenCuts: readonly number[] | undefined,
  wanted: number,
): Promise<{ study: Study; differences: Difference[]; recordOf: (index: number) => GameRecord }> {
  const { session } = steps;
  const { players } = run.config.rules;
  const bots = entriesOf(session.db, run.id).map(entryOf);
  const labels = bots.map(({ label }) => label);
  const read = recordReader(session.db);
  const recordOf = (index: number): GameRecord => read(gameIdOf(session.db, run.id, index) as number);
  const recordsFrom = (first: number, count: number): GameRecord[] =>
    Array.from({ length: Math.min(count, run.played - first) }, (_, at) => recordOf(first + at));
  const cuts = givenCuts ?? usualCuts(recordsFrom(0, GAMES_MEASURED));

  const studyPart = async (records: readonly GameRecord[]): Promise<Part> => {
    const forfeits: Part['forfeits'][number][] = [];
    const ask: Ask = async (bot, scripts) => {
      const games = await steps.follow(run.config, bots[bot], scripts);
      forfeits.push(...games.flatMap(({ forfeit }) => (forfeit ? [{ ...forfeit, bot: labels[bot] }] : [])));
      return games;
    };
    // Similar bots play one game several times in a round, so one game of each is enough, from another seat each time.
    const asked = records.filter(({ index, round }) => index % players === round % players);
    const { differences, ...tallies } = await compareMoves(ask, labels, asked, cuts);
    return {
      ...tallies,
      differences: worthJudging(differences, wanted),
      handedOver: await handOver(ask, labels[0], records, cuts),
      forfeits,
      firstPly: Math.min(...records.map(({ openingPlies }) => openingPlies)),
      endPly: Math.max(...records.map(({ moves }) => moves.length)),
    };
  };
  const size = ROUNDS_IN_A_PART * players;
  // A run that forfeits had stopped gains games under --keep-going, which may move the cuts.
  const keys = Array.from({ length: Math.ceil(run.played / size) }, (_, part) => `part ${part} of ${run.played} games`);
  const parts = await steps.keptParts('Comparing the moves: part', keys, (part) =>
    studyPart(recordsFrom(part * size, size)),
  );

  const handedOver = parts.flatMap((part) => part.handedOver);
  const gains = handedOver.length > 0 ? gainsOf(handedOver) : undefined;
  const starts = [Math.min(...parts.map(({ firstPly }) => firstPly), ...cuts), ...cuts];
  const ends = [...cuts, Math.max(...parts.map(({ endPly }) => endPly), ...cuts)];
  const byPhase = starts.map((_, phase) => total(parts.map((part) => part.byPhase[phase])));
  const tally = new ForfeitTally();
  for (const { bot, ...forfeit } of parts.flatMap(({ forfeits }) => forfeits)) {
    tally.add(bot, forfeit.reason, () => ({ game: null, ...forfeit }));
  }
  const study = {
    ...total(byPhase),
    repeats: bots.map((_, bot) => total(parts.map(({ repeats }) => repeats[bot]))),
    phases: (gains?.phases ?? []).map((gain, at) => ({ from: starts[at], to: ends[at], ...gain, ...byPhase[at] })),
    whole: gains ? { ...gains.whole, games: handedOver.length } : null,
    unstoredForfeits: tally.bots,
  };
  const differences = parts.flatMap((part) => part.differences);
  return { study, differences: worthJudging(differences, wanted), recordOf };
}
