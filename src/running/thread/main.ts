// The worker thread of a host process: it loads bots and plays batches.
import { performance } from 'node:perf_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { InputError, located, messageOf } from '../../base/errors.ts';
import { GameFault, gameFault } from '../../games/fault.ts';
import { countGameCallsIn } from '../../games/plain/rulebook.ts';
import { bookLineAt, entryAt, type Batch, type Entry } from '../../match/batch.ts';
import { Match } from '../../match/match.ts';
import { GamePacker, type PlayedGames } from '../../match/played.ts';
import type { Seat } from '../../match/seats/seat.ts';
import { Instances, seatOf } from '../instances.ts';
import { divertOutput } from '../modules/output.ts';
import { Suspensions } from './suspensions.ts';
import type { BotCode } from '../../roster/types.ts';
import { codeOfGame, registerGame } from '../../sdk/game-code.ts';
import type { BotProfile } from '../../sdk/profile.ts';
import { CLOSE, writeJournal, type PlayJob, type Reply, type Task, type ThreadData } from '../host/messages.ts';
import { ThreadMonitor } from './monitor.ts';
import { killGroup } from '../../files/processes.ts';
import { WorkerStatus } from './status.ts';

/** Where moves are quicker than this, only one game in TIMED_ONE_IN has them timed. */
const QUICK_MOVE_MS = 0.003;
/** A prime, so that the timed games go through all seats and tables. */
const TIMED_ONE_IN = 31;

const { options, ...shared } = workerData as ThreadData;
const host = parentPort as MessagePort;
const workerStatus = new WorkerStatus(shared.workerStatus);
const suspensions = new Suspensions(shared.suspensions);
const codes = new Map<string, BotCode>();
const instances = new Instances({
  memoryMb: options.memoryMb,
  gameCalls: workerStatus.gameCalls,
  onPids(pids) {
    writeJournal({ pids });
    workerStatus.programs = pids;
  },
});

// A move passes through many small functions, and by default the compiler stops joining them halfway.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=8000');
countGameCallsIn(workerStatus.gameCalls);
divertOutput((text) => monitor.moversLog()(text));
// These come from work that a bot left behind, after its answer was judged.
process.on('uncaughtException', (error) => monitor.log(monitor.describeThrow(error)));
process.on('unhandledRejection', (error) => monitor.log(monitor.describeThrow(error)));
process.on('exit', (status) => {
  writeJournal({ reason: 'crash', detail: instances.stacks.describeExit(status), isCertain: true });
});

// Last, since it takes the globals as they are now for the right ones.
const monitor = new ThreadMonitor(workerStatus, options, instances, suspensions);

/** Who sits where in a round's first game, and the same turned by each number of seats. */
async function seatingsOf(batch: Batch, table: readonly number[]): Promise<Seat[][]> {
  const seating: Seat[] = [];
  for (const [seat, entry] of table.entries()) {
    const { hash, label } = batch.entries[entry];
    const copy = table.slice(0, seat).filter((other) => batch.entries[other].hash === hash).length;
    const instance =
      instances.loaded(hash)[copy] ??
      (await monitor
        .whileLoading(codes.get(hash) as BotCode, () => instances.add(codes.get(hash) as BotCode))
        .catch((error: unknown) => Promise.reject(located(`Bot "${label}"`, error))));
    seating.push(seatOf(instance, batch.entries[entry], batch.settings.limits));
  }
  return seating.map((_, turn) => [...seating.slice(turn), ...seating.slice(0, turn)]);
}

function keyOfTable(tables: Int32Array, first: number, players: number): number | string {
  // Two seats are the common case, and a number is far cheaper to look up than a text.
  return players === 2 ? tables[first] * 2 ** 26 + tables[first + 1] : tables.subarray(first, first + players).join();
}

async function playBatch(job: PlayJob): Promise<PlayedGames> {
  const { settings } = job.batch;
  const game = codeOfGame(settings);
  // A bot that asks for the game by its name must get this version.
  if (game) registerGame(game);
  instances.programs.seats = settings.rules.players;
  const match = new Match(settings, monitor);
  try {
    return await playGames(match, job);
  } catch (error) {
    if (!game || error instanceof InputError) throw error;
    // A bot's errors have become forfeits, so this comes from a game's own State class.
    throw gameFault(game.name, `it threw: ${messageOf(error)}`, match.referee.notation(), error);
  }
}

async function playGames(match: Match, { batch, rulings, maxMs }: PlayJob): Promise<PlayedGames> {
  const { settings, firstIndex } = batch;
  const { players } = settings.rules;
  const packer = new GamePacker(settings, firstIndex, batch.games);
  const entries = Array.from({ length: players }, () => 0);
  const entryOf = (seat: number): Entry => batch.entries[entries[seat]];
  const seatingsByTable = new Map<number | string, Seat[][]>();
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
        seatingsByTable.get(key) ?? (await seatingsOf(batch, [...batch.tables.subarray(first, first + players)]));
      seatingsByTable.set(key, seatings);
    }
    for (let seat = 0; seat < players; seat++) entries[seat] = entryAt(batch, index, seat);
    match.measuresTime = packer.games % TIMED_ONE_IN === 0 || elapsedMs > QUICK_MOVE_MS * plies;
    monitor.beginGame(batch, index, entryOf);
    match.begin(index, seatings[index % players], bookLineAt(batch, index), index === firstIndex ? rulings : undefined);
    for (let waiting = match.advance(); waiting; waiting = match.advance()) await waiting;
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

function inspect(code: BotCode): Promise<BotProfile> {
  // A program is watched by timers, which must not be taken for a module's leftovers.
  return code.kind === 'program' ? instances.inspect(code) : monitor.whileLoading(code, () => instances.inspect(code));
}

/** Hands the buffers over. Copied, they would also linger here until a full collection. */
function send(reply: Reply): void {
  const buffers = Object.values(reply.value ?? {}).flatMap((field) =>
    ArrayBuffer.isView(field) ? [field.buffer as ArrayBuffer] : [],
  );
  host.postMessage(reply, buffers);
}

async function perform({ id, job, codes: newCodes, apart }: Task): Promise<Reply> {
  monitor.task = id;
  // An instance that is here already has changed nothing so far, and is watched on.
  for (const hash of apart) if (instances.loaded(hash).length === 0) instances.apart.add(hash);
  for (const code of newCodes) {
    if (code.kind !== 'game') codes.set(code.hash, code);
    else {
      registerGame(code);
      instances.stacks.register(code, 'game');
    }
  }
  try {
    return { id, value: await ('batch' in job ? playBatch(job) : inspect(codes.get(job.inspect) as BotCode)) };
  } catch (error) {
    if (error instanceof GameFault) instances.stacks.locate(error);
    if (error instanceof InputError) return { id, refusal: error.message, isGameFault: error instanceof GameFault };
    throw error;
  } finally {
    monitor.checkGlobals();
  }
}

host.on('message', (task: Task | typeof CLOSE) => {
  if (task === CLOSE) return void instances.programs.close().then(() => killGroup(process.pid));
  perform(task).then(send, (error: unknown) => {
    writeJournal({ reason: 'crash', detail: (error as Error).stack });
    killGroup(process.pid);
  });
});
