import { join, parse, relative, resolve } from 'node:path';
import { DEFAULT_SUITE } from '../../base/defaults.ts';
import { at, InputError } from '../../base/errors.ts';
import { isFile } from '../../files/files.ts';
import { checkWritable, writeOutput } from '../../files/output.ts';
import { GAME_NAMES, poolKey, turnsOf, type Pool } from '../../games/index.ts';
import type { GameRecord } from '../../match/record.ts';
import { wholeNumber } from '../../options/errors.ts';
import { readRecordFile } from '../../records/read.ts';
import { findRecords } from '../../store/search.ts';
import type { Steps } from '../steps.ts';
import { MAX_FAILURES, type CheckKind, type Failure, type Finding, type PlayedCheck } from './checks.ts';
import { describeForfeit, stepOf } from './games.ts';
import { PLAYED_KEYS, text, type Values } from './keys.ts';
import type { Planner } from './plan.ts';

const KEYS = { ...PLAYED_KEYS, file: text };
const USUAL_GAMES = 4;
const MAX_GAMES = 10_000;

interface GoldenCheck extends PlayedCheck {
  readonly file: string;
  /** Each game's moves. Null to record them. */
  readonly recorded: readonly (readonly string[])[] | null;
}

async function recordedGames(path: string, pool: Pool): Promise<(readonly string[])[]> {
  if (!isFile(path)) throw new InputError(`No golden games are recorded in "${path}". Record them with --update.`);
  const games = [];
  for await (const { record } of readRecordFile(path, [...GAME_NAMES.map((game) => ({ game })), pool])) {
    if (poolKey(record) !== poolKey(pool)) {
      throw new InputError(`"${path}" holds games under other rules. Record them again with --update.`);
    }
    games.push(record.moves);
  }
  return games;
}

/** Each combination of rules has a file of its own, such as golden-3x3-4-players.jsonl. */
function fileFor(path: string, combination: string): string {
  if (combination === '') return path;
  const { dir, name, ext } = parse(path);
  return join(dir, `${name}-${combination.replaceAll(/[ ,]+/g, '-')}${ext}`);
}

async function planGolden(planner: Planner<Values<typeof KEYS>>): Promise<GoldenCheck> {
  const { stated, suite } = planner;
  // The seed belongs to the recording, so --seed does not change it.
  const check = await planner.played(await planner.check(stated.values.seed ?? DEFAULT_SUITE.seed), USUAL_GAMES);
  stated.required('file', 'where the games are recorded, such as golden.jsonl');
  stated.located(() => wholeNumber('games', check.games, 1, MAX_GAMES));
  const path = fileFor(stated.pathOf('file') as string, planner.combination);
  const file = resolve(path);
  if (suite.recordings.has(file))
    throw new InputError(`Two golden checks record their games in "${file}". Give each a file of its own.`);
  suite.recordings.add(file);
  return at(stated.placeOf('file'), async () => {
    if (suite.overrides.update) checkWritable(path);
    const recorded = suite.overrides.update ? null : await recordedGames(path, check.settings);
    if (recorded && recorded.length !== check.games) {
      throw new InputError(
        `The check plays ${check.games} games, and "${path}" holds ${recorded.length}. Record them again with --update.`,
      );
    }
    return { ...check, file, recorded };
  });
}

function forfeitIn(record: GameRecord): Failure | undefined {
  const [forfeit] = record.forfeits;
  return (
    forfeit && {
      message: `Golden game ${record.index + 1}: ${record.seats[forfeit.seat]} ${describeForfeit(forfeit)}`,
      record,
    }
  );
}

function differenceIn(record: GameRecord, recorded: readonly string[]): Failure | undefined {
  const { index, moves, seats, openingPlies } = record;
  const ply = [...recorded, undefined].findIndex((move, at) => move !== moves[at]);
  if (ply < 0 || record.forfeits.some((forfeit) => forfeit.ply <= ply)) return forfeitIn(record);
  if (ply === Math.min(recorded.length, moves.length)) {
    return {
      message: `Golden game ${index + 1} has ${moves.length} moves, and ${recorded.length} are recorded.`,
      record,
    };
  }
  const mover = ply < openingPlies ? 'the opening (has the seed changed?)' : seats[turnsOf(record, moves)[ply]];
  const message = `Golden game ${index + 1}, ply ${ply}: ${mover} plays ${moves[ply]}, and ${recorded[ply]} is recorded.`;
  return { message, record, fork: { ply, expected: recorded[ply] } };
}

/** Without ids and hashes, so that the file changes only when a move does. */
function goldenLine({ game, rules, seats, openingPlies, moves, scores }: GameRecord): string {
  return `${JSON.stringify({ game, rules, seats, openingPlies, moves, scores })}\n`;
}

async function checkGolden(steps: Steps, check: GoldenCheck): Promise<Finding> {
  const { recorded } = check;
  // Recorded games depend on their random numbers.
  const { run } = await steps.play(stepOf(check, { sharesLuck: false }));
  const records = [...findRecords(steps.session.db, { runs: [run.id] })];
  const failures = records.flatMap(
    (record) => (recorded ? differenceIn(record, recorded[record.index]) : forfeitIn(record)) ?? [],
  );
  const file = relative('.', check.file);
  if (failures.length > 0) {
    const problem = recorded
      ? `differ from ${file}. If that is meant, record them again with --update`
      : 'have a forfeit, so none was recorded';
    const summary = `${failures.length} of ${records.length} games ${problem}.`;
    return { verdict: 'fail', summary, run: run.id, failures: failures.slice(0, MAX_FAILURES) };
  }
  if (!recorded) await writeOutput(check.file, records.map(goldenLine).join(''));
  const summary = recorded
    ? `All ${records.length} games equal the recorded ones.`
    : `Recorded ${records.length} games in ${file}.`;
  return { verdict: 'pass', summary, run: run.id, failures };
}

export const GOLDEN: CheckKind<typeof KEYS, GoldenCheck> = {
  keys: KEYS,
  isTiedToRules: true,
  plan: planGolden,
  perform: checkGolden,
};
