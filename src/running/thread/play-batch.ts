// Plays the games of a batch one after another, and packs them.
import { performance } from 'node:perf_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { InputError, located, messageOf } from '../../base/errors.ts';
import { gameFault } from '../../games/fault.ts';
import { bookLineAt, entryAt, type Batch, type Entry } from '../../match/batch.ts';
import { Match } from '../../match/match.ts';
import { GamePacker, type PlayedGames } from '../../match/played.ts';
import type { Monitor, Seat } from '../../match/seats/seat.ts';
import { codeOfGame, registerGame } from '../../sdk/game-code.ts';
import type { PlayJob } from '../host/messages.ts';
import { seatOf, type Instance } from '../instances.ts';
import type { Logs } from './logs.ts';
import type { ThreadMonitor } from './monitor.ts';

/** Where moves are quicker than this, only one game in TIMED_ONE_IN has them timed. */
const QUICK_MOVE_MS = 0.003;
/** A prime, so that the timed games go through all seats and tables. */
const TIMED_ONE_IN = 31;

export interface BatchMonitor extends Monitor, Pick<ThreadMonitor, 'beginGame' | 'rest' | 'logOf' | 'advice'> {
  readonly logs: Pick<Logs, 'take'>;
}

/** A bot that takes several seats of a table has a copy for each. */
type InstanceOf = (hash: string, copy: number) => Promise<Instance>;

/** Who sits where in a round's first game, and the same turned by each number of seats. */
async function seatingsOf(batch: Batch, table: readonly number[], instanceOf: InstanceOf): Promise<Seat[][]> {
  const seating: Seat[] = [];
  for (const [seat, entry] of table.entries()) {
    const { hash, label } = batch.entries[entry];
    const copy = table.slice(0, seat).filter((other) => batch.entries[other].hash === hash).length;
    const instance = await instanceOf(hash, copy).catch((error: unknown) =>
      Promise.reject(located(`Bot "${label}"`, error)),
    );
    seating.push(seatOf(instance, batch.entries[entry], batch.settings.limits));
  }
  return seating.map((_, turn) => [...seating.slice(turn), ...seating.slice(0, turn)]);
}

function keyOfTable(tables: Int32Array, first: number, players: number): number | string {
  // Two seats are the common case, and a number is far cheaper to look up than a text.
  return players === 2 ? tables[first] * 2 ** 26 + tables[first + 1] : tables.subarray(first, first + players).join();
}

/** `spent` are earlier games whose memory may be overwritten. */
export async function playBatch(
  job: PlayJob,
  monitor: BatchMonitor,
  instanceOf: InstanceOf,
  spent?: PlayedGames,
): Promise<PlayedGames> {
  const { settings } = job.batch;
  const game = codeOfGame(settings);
  // A bot that asks for the game by its name must get this version.
  if (game) registerGame(game);
  const match = new Match(settings, monitor);
  try {
    return await playGames(match, job, monitor, instanceOf, spent);
  } catch (error) {
    if (!game || error instanceof InputError) throw error;
    // A bot's errors have become forfeits, so this comes from a game's own State class.
    throw gameFault(game.name, `it threw: ${messageOf(error)}`, match.referee.notation(), error);
  }
}

async function playGames(
  match: Match,
  { batch, rulings, maxMs }: PlayJob,
  monitor: BatchMonitor,
  instanceOf: InstanceOf,
  spent?: PlayedGames,
): Promise<PlayedGames> {
  const { settings, firstIndex } = batch;
  const { players } = settings.rules;
  const packer = new GamePacker(settings, firstIndex, batch.games, spent);
  const entries = Array.from({ length: players }, () => 0);
  const entryOf = (seat: number): Entry => batch.entries[entries[seat]];
  const seatingsByTable = new Map<number | string, Seat[][]>();
  // V8 does not inline a bound function. So it compiles the loop of moves once and on its own, which is faster.
  const advance = match.advance.bind(match);
  const timesAll = settings.notes || batch.scripts !== undefined;
  let seatings: Seat[][] = [];
  let elapsedMs = 0;
  let plies = 0;
  const start = performance.now();

  for (let index = firstIndex; packer.games < batch.games && elapsedMs <= maxMs; index++) {
    const round = Math.floor(index / players);
    if (index === firstIndex || index % players === 0) {
      const first = (round - batch.firstRound) * players;
      const key = keyOfTable(batch.tables, first, players);
      seatings =
        seatingsByTable.get(key) ??
        (await seatingsOf(batch, [...batch.tables.subarray(first, first + players)], instanceOf));
      seatingsByTable.set(key, seatings);
    }
    for (let seat = 0; seat < players; seat++) entries[seat] = entryAt(batch, index, seat);
    match.measuresTime = timesAll || packer.games % TIMED_ONE_IN === 0 || elapsedMs > QUICK_MOVE_MS * plies;
    monitor.beginGame(batch, index, entryOf);
    const ownRulings = index === firstIndex ? rulings : undefined;
    match.begin(index, seatings[index % players], bookLineAt(batch, index), ownRulings, batch.scripts?.[index]);
    for (let waiting = advance(); waiting; waiting = advance()) await waiting;
    monitor.rest();
    if (index === firstIndex) for (const { seat, ply, log } of rulings) if (log) monitor.logOf(seat, ply)(log);
    packer.add(match, round, entries);
    plies += match.referee.ply;
    elapsedMs = performance.now() - start;
  }
  const played = { ...packer.finish(elapsedMs), advice: monitor.advice.splice(0) };
  if (!batch.keepsLogs) return played;
  // What a program wrote to stderr before its last answer may be read just after it.
  await nextTurn();
  return { ...played, logs: monitor.logs.take() };
}
