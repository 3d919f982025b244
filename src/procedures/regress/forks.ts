// The games of a round share their opening and their luck. So where they part, the two bots chose differently.
import { turnsOf } from '../../games/index.ts';
import type { GameRecord } from '../../match/record.ts';
import type { Database } from '../../store/database.ts';
import type { Run } from '../../store/runs.ts';
import { findRecords } from '../../store/search.ts';
import type { Failure, PlayedCheck } from './checks.ts';
import { describeForfeit, seatOf } from './games.ts';

const FORKS_SHOWN = 3;

function forkOf(check: PlayedCheck, round: readonly GameRecord[]): Failure | undefined {
  const eventAt = ({ moves, forfeits }: GameRecord, ply: number): string | undefined =>
    forfeits.some((forfeit) => forfeit.ply === ply) ? undefined : moves[ply];
  const { moves } = round.reduce((longest, game) => (game.moves.length > longest.moves.length ? game : longest));
  const ply = moves.findIndex((move, at) => round.some((game) => eventAt(game, at) !== move));
  if (ply < 0) return undefined;
  const mover = turnsOf(round[0], moves)[ply];
  const record = round.find((game) => seatOf(check, game) === mover) as GameRecord;
  const forfeit = record.forfeits.find((each) => each.ply === ply);
  if (forfeit) return { message: `In game ${record.id} it ${describeForfeit(forfeit)}`, record };
  const [expected, ...others] = new Set(round.filter((game) => game !== record).map((game) => eventAt(game, ply)));
  if (expected === undefined || others.length > 0) return undefined;
  const message = `In game ${record.id} it first differs at ply ${ply}: it plays ${record.moves[ply]}, and ${check.opponent.label} plays ${expected}.`;
  return { message, record, fork: { ply, expected } };
}

/** The first positions in which the bot departed from its baseline. */
export function firstForks(db: Database, check: PlayedCheck, run: Run): Failure[] {
  const forks: Failure[] = [];
  const round: GameRecord[] = [];
  for (const record of findRecords(db, { runs: [run.id] })) {
    if (round.push(record) < record.seats.length) continue;
    const fork = forkOf(check, round.splice(0));
    if (fork && forks.push(fork) === FORKS_SHOWN) break;
  }
  return forks;
}
