// Has a bot play its side of a stored game again, with the same random numbers, against the recorded moves.
import type { Move } from '../../games/contract.ts';
import { barePool, stateAfter } from '../../games/index.ts';
import { entryOf, oneGame } from '../../match/batch.ts';
import { bytesPerMove, decodeMoves } from '../../match/played.ts';
import type { Forfeit, GameRecord } from '../../match/record.ts';
import type { GameSettings } from '../../match/settings.ts';
import { sha256 } from '../../roster/hash.ts';
import type { Entrant, ModuleCode } from '../../roster/types.ts';
import type { Executor } from '../../running/executor.ts';
import { SDK_VERSION } from '../../sdk/profile.ts';

export interface StoredGame {
  readonly record: GameRecord;
  readonly settings: GameSettings;
  /** By seat, whether the bot sat there. */
  readonly isOwn: readonly boolean[];
}

/** The real opponents may be gone, or may not repeat their moves. Once the bot has departed, any legal move will do. */
const RECORDED_OPPONENT: ModuleCode = {
  kind: 'module',
  sdkVersion: SDK_VERSION,
  hash: sha256('the recorded opponent'),
  sourceMap: '',
  code: `export default {
    create({ params }) {
      const moves = JSON.parse(params.moves);
      return { choose: (state) => state.legalMoves().find((move) => move === moves[state.ply]) ?? state.legalMoves()[0] };
    },
  };`,
};

function courseOf(moves: readonly Move[], forfeits: readonly Forfeit[]): string {
  return JSON.stringify([moves, forfeits.map(({ ply }) => ply)]);
}

function movesOf(record: GameRecord): readonly Move[] {
  return stateAfter(record, record.moves).history;
}

/** Equal to what `rehearse` returns if the bot repeats all its moves and forfeits. */
export function recordedCourse({ record }: StoredGame): string {
  return courseOf(movesOf(record), record.forfeits);
}

export async function rehearse(executor: Executor, bot: Entrant, game: StoredGame): Promise<string> {
  const { record, isOwn } = game;
  const { seed, limits, guards, sharesLuck } = game.settings;
  const moves = movesOf(record);
  // Workers keep a bot by its hash, which another checkout of it may have too.
  const hash = sha256(JSON.stringify([bot.hash, bot.version.origin?.revision]));
  const own = { ...entryOf(bot), hash };
  const opponent = { label: 'the record', hash: RECORDED_OPPONENT.hash, params: { moves: JSON.stringify(moves) } };
  const settings = { ...barePool(record), seed, limits, guards, sharesLuck, openingPlies: 0, notes: false };
  const seats = isOwn.map((isBot) => (isBot ? own : opponent));
  const batch = oneGame(settings, record.index, seats, moves.slice(0, record.openingPlies));
  const [played] = await executor.play(batch, (wanted) =>
    wanted === hash ? { ...bot.version.code, hash } : RECORDED_OPPONENT,
  );
  return courseOf(decodeMoves(played.moves, bytesPerMove(record)), played.forfeits[0] ?? []);
}
