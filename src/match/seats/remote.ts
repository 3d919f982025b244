// A module that plays in a thread of its own: the seat that stands for it, and the player at the far end.
import { ChangedBot, GameFault, messageOf, refusalFor, type Refusal } from '../../base/errors.ts';
import type { Move } from '../../games/contract.ts';
import type { AnyBot } from '../../sdk/bot.ts';
import type { Params } from '../../sdk/params.ts';
import { BotFault } from '../faults.ts';
import { Match } from '../match.ts';
import type { Forfeit, MoveNote } from '../record.ts';
import type { GameSettings } from '../settings.ts';
import { ModuleSeat } from './module.ts';
import type { Answer, Monitor, Turn } from './seat.ts';

export type Decision = { readonly move: Move; readonly note?: MoveNote } | Pick<Forfeit, 'reason' | 'detail'>;

export type Reply = Decision | Refusal;

/** Answers a turn with what was decided elsewhere. */
export function answerWith(decision: Decision, turn: Turn): Answer {
  if ('reason' in decision) return new BotFault(decision.reason, decision.detail);
  const { ply: _, ms, ...report } = decision.note ?? {};
  if (ms !== undefined) turn.charge(ms);
  turn.report(report);
  return decision.move;
}

/** Neither a fault of the game nor a change in the bot's inputs is a forfeit. */
export function replyToError(error: unknown, describe = messageOf): Reply {
  const isForfeit = !(error instanceof ChangedBot || error instanceof GameFault);
  return isForfeit ? { reason: 'error', detail: describe(error) } : refusalFor(error);
}

/** Plays in one game, in the same Match as a tournament does, and is told the other seats' moves. */
export class RemotePlayer {
  readonly #match: Match;

  constructor(bot: AnyBot, params: Params, settings: GameSettings, index: number, monitor: Monitor) {
    // Whoever asks watches the time.
    const guards = { ...settings.guards, marginMs: Infinity };
    this.#match = new Match({ ...settings, guards, openingPlies: 0, notes: true }, monitor);
    this.#match.begin(
      index,
      Array.from({ length: settings.rules.players }, () => new ModuleSeat(bot, params)),
    );
  }

  async decide(moves: readonly Move[]): Promise<Decision> {
    const { referee } = this.#match;
    if (referee.view().history.some((move, ply) => move !== moves[ply])) referee.restart();
    for (const move of moves.slice(referee.ply)) referee.submit(move);
    await this.#match.step();
    const [forfeit] = referee.forfeits;
    if (forfeit) return { reason: forfeit.reason, detail: forfeit.detail };
    return { move: referee.moveAt(moves.length), note: this.#match.notes.at(-1) };
  }
}
