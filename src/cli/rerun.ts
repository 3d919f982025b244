import { rerun } from '../authoring/rerun.ts';
import { stateAfter } from '../games/index.ts';
import type { GameRecord } from '../match/record.ts';
import type { Database } from '../store/database.ts';
import { printableLines } from '../text/terminal.ts';
import { EXIT, printResult, warn } from './output.ts';

const FATAL_REASONS = ['timeout', 'memory'];

/** `arena replay ID --rerun`. Exits 1 when the game departs from its record. */
export async function printRerun(db: Database, record: GameRecord, flags: { readonly json?: boolean }): Promise<void> {
  const result = await rerun(db, record, {
    onLog: (text, seat, ply) => warn(text.trimEnd().replaceAll(/^/gm, () => `[ply ${ply}, ${record.seats[seat]}] `)),
    onTurn(ply) {
      const forfeit = record.forfeits.find((each) => each.ply === ply && FATAL_REASONS.includes(each.reason));
      if (forfeit) warn(`At ply ${ply} the record has a forfeit (${forfeit.reason}). No watchdog guards a rerun.`);
    },
  });
  const { departure, forfeits } = result;
  if (departure) process.exitCode = EXIT.failed;
  const lines = forfeits.map(
    ({ seat, ply, reason, detail }) => `${record.seats[seat]} forfeits at ply ${ply} (${reason}): ${detail}`,
  );
  if (departure) {
    const { ply, bot, recorded, played } = departure;
    lines.push(stateAfter(record, record.moves.slice(0, ply)).toText(), '');
    lines.push(
      `Game ${record.id} first departs from its record at ply ${ply}: ${bot} had ${recorded}, and now has ${played}.`,
    );
  } else lines.push(`Game ${record.id} went exactly as recorded, in all ${record.moves.length} plies.`);
  printResult(flags, result, () => printableLines(lines.join('\n')));
}
