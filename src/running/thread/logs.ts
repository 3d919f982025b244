import { cached } from '../../base/maps.ts';
import type { LogEntry } from '../../match/played.ts';
import type { LogSink } from '../../match/protocol.ts';
import { writeJournal } from '../host/journal.ts';

const MAX_MB_PER_GAME = 1;
const JOURNALED_LENGTH = 4000;

/** What one bot has logged in one game. */
interface Account {
  length: number;
  latest?: LogEntry;
  /** The end of what its latest turn has logged. */
  tail?: LogEntry;
}

/** Collects what bots log. It travels with their games, which have no ids before they are stored. */
export class Logs {
  readonly #entries: LogEntry[] = [];
  readonly #accounts = new Map<string, Account>();

  sink(turn: Omit<LogEntry, 'text'>): LogSink {
    return (text) => this.#add(turn, text);
  }

  take(): LogEntry[] {
    this.#accounts.clear();
    return this.#entries.splice(0);
  }

  #add(turn: Omit<LogEntry, 'text'>, given: string): void {
    const account = cached(this.#accounts, `${turn.index} ${turn.bot}`, () => ({ length: 0 }));
    const room = MAX_MB_PER_GAME * 2 ** 20 - account.length;
    if (room < 0) return;
    account.length += given.length;
    let text =
      given.length > room ? `${given.slice(0, room)}\n[This game's log ends at ${MAX_MB_PER_GAME} MB.]\n` : given;
    const { latest } = account;
    if (latest && (latest.ply === turn.ply || !latest.text.endsWith('\n'))) {
      // A line belongs to the ply that began it.
      const end = latest.ply === turn.ply ? text.length : text.indexOf('\n') + 1 || text.length;
      latest.text += text.slice(0, end);
      text = text.slice(end);
    }
    if (text !== '') this.#entries.push((account.latest = { ...turn, text }));
    // Should the turn take the process down, these are the lines that its author needs most.
    const before = account.tail?.ply === turn.ply ? account.tail.text : '';
    writeJournal({ log: (account.tail = { ...turn, text: (before + given).slice(-JOURNALED_LENGTH) }) });
  }
}
