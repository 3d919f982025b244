import { InputError } from '../base/errors.ts';
import { stateAfter } from '../games/index.ts';
import type { Forfeit, GameRecord } from '../match/record.ts';
import type { Referee } from '../match/referee.ts';
import type { BotCode } from '../roster/types.ts';
import { inMainThread, type MainThreadGame } from '../running/main-thread.ts';
import { loadVersion } from '../store/bots.ts';
import type { Database } from '../store/database.ts';
import { getRun } from '../store/runs.ts';

/** What happened at one ply, in the record and when played again: a move, or a forfeit. */
interface Departure {
  readonly ply: number;
  readonly seat: number;
  readonly bot: string;
  readonly recorded: string;
  readonly played: string;
}

interface Rerun {
  readonly id: number;
  /** Null when the game went as recorded. */
  readonly departure: Departure | null;
  readonly forfeits: readonly Forfeit[];
}

function eventAt(ply: number, moves: readonly string[], forfeits: readonly Forfeit[]): string {
  const forfeit = forfeits.find((each) => each.ply === ply);
  return forfeit ? `a forfeit (${forfeit.reason})` : moves[ply];
}

function departureAt(ply: number, record: GameRecord, referee: Referee): Departure | null {
  const recorded = eventAt(ply, record.moves, record.forfeits);
  const played = eventAt(ply, referee.notation(), referee.forfeits);
  if (recorded === played) return null;
  const seat = stateAfter(record, record.moves.slice(0, ply)).turn;
  return { ply, seat, bot: record.seats[seat], recorded, played };
}

/** A rerun stores nothing, so a module may read what it likes there, such as a variable that turns its logs on. */
function withAnyInputs(code: BotCode): BotCode {
  return code.kind === 'module' && code.inputs
    ? { ...code, inputs: { files: {}, variables: {} }, isSurvey: true }
    : code;
}

/**
 * Plays a stored game again in this process, from its stored bots and seed, up to the first ply that
 * differs. `onTurn` is called before each, since a bot that once hung will do so here too.
 */
export function rerun(
  db: Database,
  record: GameRecord,
  hooks: Pick<MainThreadGame, 'onLog'> & { readonly onTurn?: (ply: number) => void },
): Promise<Rerun> {
  const { isImported, config } = getRun(db, record.run);
  if (isImported) throw new InputError(`Game ${record.id} was imported, so its bots and seed are not stored.`);
  const game: MainThreadGame = {
    settings: { ...config, openingPlies: 0 },
    index: record.index,
    seats: record.bots,
    codeOf: (hash) => withAnyInputs(loadVersion(db, hash, record.run).code),
    bookLine: stateAfter(record, record.moves.slice(0, record.openingPlies)).history,
    onLog: hooks.onLog,
  };
  return inMainThread(game, async (match) => {
    const { referee } = match;
    let departure: Departure | null = null;
    while (!departure && !referee.isOver()) {
      const { ply } = referee;
      hooks.onTurn?.(ply);
      await match.step();
      departure = departureAt(ply, record, referee);
    }
    return { id: record.id, departure, forfeits: referee.forfeits };
  });
}
