import { relative } from 'node:path';
import { writeOutput } from '../../files/output.ts';
import { turnsOf } from '../../games/index.ts';
import type { GameRecord } from '../../match/record.ts';
import { findRecords } from '../../store/search.ts';
import type { Steps } from '../steps.ts';
import { MAX_FAILURES, type Failure, type Finding, type GoldenCheck } from './checks.ts';
import { describeForfeit, gauntletDirector, stepOf } from './games.ts';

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

export async function checkGolden(steps: Steps, check: GoldenCheck): Promise<Finding> {
  const { recorded } = check;
  const { run } = await steps.play(stepOf(check), gauntletDirector);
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
