import { createReadStream } from 'node:fs';
import { z } from 'zod';
import { at, InputError, located, messageOf } from '../base/errors.ts';
import { requireFile } from '../files/files.ts';
import type { Move, State } from '../games/contract.ts';
import { findGame, isBuiltIn, resolvePool, startOf, type GameId, type Pool } from '../games/index.ts';
import { FORFEIT_REASONS, type BotIdentity, type GameRecord } from '../match/record.ts';
import { Referee } from '../match/referee.ts';
import { playThrough } from '../match/verify.ts';
import { sha256 } from '../roster/hash.ts';
import { NO_LIMITS } from '../sdk/bot.ts';

const MAX_LINE_MB = 8;

const count = z.int32().nonnegative();
const limit = z.number().nonnegative().nullable().default(null);
const limits = z.object({ timeMs: limit, clockMs: limit, incrementMs: limit, nodes: limit }).nullish();
const label = z.string().trim().min(1).max(1000);

const statedRecord = z.object({
  id: z.int().nullish(),
  run: z.int().nullish(),
  index: count.nullish(),
  round: count.nullish(),
  game: z.string(),
  gameHash: z.string().nullish(),
  rules: z.record(z.string(), z.number()).nullish(),
  limits,
  seats: z.array(label),
  bots: z
    .array(
      z.object({
        hash: label,
        params: z.record(z.string(), z.union([z.number(), z.boolean(), z.string()])).nullish(),
        limits,
      }),
    )
    .nullish(),
  trial: z.boolean().nullish(),
  openingPlies: count.nullish(),
  moves: z.array(z.string().max(40)),
  scores: z.array(z.number()).nullish(),
  ranks: z.array(z.number()).nullish(),
  forfeits: z
    .array(z.object({ seat: count, ply: count, reason: z.enum(FORFEIT_REASONS), detail: z.string().default('') }))
    .nullish(),
  notes: z
    .array(
      z.object({
        ply: count,
        ms: z.number().optional(),
        nodes: z.number().optional(),
        eval: z.number().optional(),
        note: z.string().optional(),
        policy: z.array(z.number()).optional(),
      }),
    )
    .nullish(),
});

type StatedRecord = z.infer<typeof statedRecord>;

/** A line that was played through and found to be a whole, legal game. */
export interface CheckedRecord {
  /** Where the line leaves them out, `id` and `index` follow its place in the file, and `run` is 0. */
  readonly record: GameRecord;
  readonly moves: readonly Move[];
  readonly statesRound: boolean;
}

interface Judge {
  readonly pool: Pool;
  readonly referee: Referee;
  readonly notation: State;
}

async function* linesOf(path: string): AsyncGenerator<string[]> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let rest = '';
  for await (const bytes of path === '-' ? process.stdin : createReadStream(path)) {
    const lines = (rest + decoder.decode(bytes as Buffer, { stream: true })).split(/\r\n|\r(?!$)|\n/);
    rest = lines.pop() as string;
    yield lines;
    if (rest.length > MAX_LINE_MB * 2 ** 20) throw new InputError(`The line is longer than ${MAX_LINE_MB} MB.`);
  }
  yield [rest + decoder.decode()];
}

function parseLine(line: string): StatedRecord {
  let data: unknown;
  try {
    data = JSON.parse(line);
  } catch (error) {
    throw new InputError(`Each line must be one JSON record, as "arena export" writes them. ${messageOf(error)}`);
  }
  const result = statedRecord.safeParse(data);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${path.length > 0 ? `"${path.join('.')}"` : 'The record'}: ${message}.`);
}

function identitiesOf({ seats, bots }: StatedRecord): BotIdentity[] {
  if (!bots) return seats.map((seat) => ({ hash: sha256(`imported ${seat}`), params: {} }));
  if (bots.length !== seats.length)
    throw new InputError(`"bots" has ${bots.length} entries for ${seats.length} seats.`);
  return bots.map((bot) => {
    const params = Object.entries(bot.params ?? {}).toSorted(([one], [other]) => (one < other ? -1 : 1));
    const own = Object.entries(bot.limits ?? {}).filter(([, value]) => value !== null);
    return {
      hash: bot.hash,
      params: Object.fromEntries(params),
      ...(own.length > 0 && { limits: Object.fromEntries(own) }),
    };
  });
}

function check(stated: StatedRecord, position: number, { pool, referee, notation }: Judge): CheckedRecord {
  const { seats } = stated;
  if (seats.length !== pool.rules.players) {
    throw new InputError(`"seats" names ${seats.length} bots, but the rules have ${pool.rules.players} players.`);
  }
  const moves = stated.moves.map((text, ply) => at(`ply ${ply}`, () => notation.parseMove(text)));
  playThrough(referee, moves, stated.forfeits ?? [], notation);
  const found = {
    scores: seats.map((_, seat) => referee.score(seat)),
    ranks: seats.map((_, seat) => referee.rank(seat)),
  };
  for (const field of ['scores', 'ranks'] as const) {
    if (!stated[field] || stated[field].join() === found[field].join()) continue;
    throw new InputError(
      `The stated ${field} are ${stated[field].join(', ')}, but the moves give ${found[field].join(', ')}.`,
    );
  }
  const openingPlies = stated.openingPlies ?? 0;
  if (openingPlies > moves.length)
    throw new InputError(`"openingPlies" is ${openingPlies}, in a game of ${moves.length}.`);
  const record: GameRecord = {
    id: stated.id ?? position + 1,
    run: stated.run ?? 0,
    index: stated.index ?? position,
    round: stated.round ?? position,
    ...pool,
    limits: stated.limits ?? NO_LIMITS,
    seats,
    bots: identitiesOf(stated),
    openingPlies,
    moves: referee.notation(),
    ...found,
    forfeits: referee.forfeits,
    ...(stated.trial && { trial: true }),
    ...(stated.notes && { notes: stated.notes }),
  };
  return { record, moves, statesRound: typeof stated.round === 'number' };
}

function gameNamed(game: string, gameHash: string | null | undefined, games?: readonly GameId[]): GameId {
  try {
    return findGame(gameHash && !isBuiltIn(game) ? `${game}@${gameHash}` : game, games);
  } catch (error) {
    const advice = gameHash ? 'Give the file of exactly that version' : 'For a game that is a module, give its file';
    throw new InputError(`${messageOf(error)} ${advice} with --game.`);
  }
}

/** Reads a JSON Lines file, or standard input for "-". A bad line throws an InputError with its number. A record's game must be one of `games`, by default any that is known. */
export async function* readRecordFile(path: string, games?: readonly GameId[]): AsyncGenerator<CheckedRecord> {
  if (path !== '-') requireFile(path, 'file');
  const judges = new Map<string, Judge>();
  const judgeOf = ({ game, gameHash, rules, seats }: StatedRecord): Judge => {
    const key = JSON.stringify([game, gameHash, rules, seats.length]);
    if (!judges.has(key)) {
      const pool = resolvePool(gameNamed(game, gameHash, games), { players: seats.length, ...rules });
      judges.set(key, { pool, referee: new Referee(pool), notation: startOf(pool) });
    }
    return judges.get(key) as Judge;
  };
  let lineNumber = 1;
  let position = 0;
  try {
    for await (const lines of linesOf(path)) {
      for (const line of lines.map((each) => each.trim())) {
        const stated = line === '' ? undefined : parseLine(line);
        if (stated) yield check(stated, position++, judgeOf(stated));
        lineNumber++;
      }
    }
  } catch (error) {
    if (error instanceof InputError) throw located(`${path}, line ${lineNumber}`, error);
    if (!(error as NodeJS.ErrnoException).code) throw error;
    throw new InputError(`"${path}" cannot be read as UTF-8 text: ${messageOf(error)}`);
  }
}
