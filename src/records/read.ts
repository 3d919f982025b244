import { z } from 'zod';
import { at, InputError, forOption, located } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import { GAME_LIMITS, type Move, type State } from '../games/contract.ts';
import { isSport, knownGames, resolvePool, startOf, type GameId, type Pool } from '../games/index.ts';
import {
  COLOURS,
  FORFEIT_REASONS,
  isScore,
  MOST_SCORE,
  ranksOf,
  type BotIdentity,
  type GameRecord,
} from '../match/record.ts';
import { Referee } from '../match/referee.ts';
import { playThrough } from '../match/verify.ts';
import { hashOfLabel } from '../roster/players.ts';
import { NO_LIMITS } from '../sdk/bot.ts';
import { splitFields, type Extra } from './extra.ts';
import { RecordGames } from './games.ts';
import { RecordSource } from './source.ts';

const count = z.int32().nonnegative();
const limit = z.number().nonnegative().nullable().default(null);
const limits = z.object({ timeMs: limit, clockMs: limit, incrementMs: limit, nodes: limit }).nullish();
const label = z.string().trim().min(1).max(1000);

const statedRecord = z.object({
  id: z.int().nullish(),
  run: z.int().nullish(),
  index: count.nullish(),
  round: count.nullish(),
  game: z.string().nullish(),
  gameHash: z.string().nullish(),
  rules: z.record(z.string(), z.number()).nullish(),
  limits,
  // An accent may be saved as one character or as two, and must not make two players of one.
  seats: z.array(label.normalize()),
  bots: z
    .array(
      z
        .object({
          hash: label,
          params: z.record(z.string(), z.union([z.number(), z.boolean(), z.string()])).nullish(),
          limits,
        })
        .nullable(),
    )
    .nullish(),
  colours: z.array(z.enum(COLOURS)).nullish(),
  trial: z.boolean().nullish(),
  openingPlies: count.nullish(),
  unchecked: z.boolean().nullish(),
  sport: z.boolean().nullish(),
  moves: z.array(z.string().max(40)).nullish(),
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

/** A line that was played through and found to be a whole, legal game, or a result without moves. */
export interface CheckedRecord {
  /** Where the line leaves them out, `id` and `index` follow its place in the file, and `run` is 0. */
  readonly record: GameRecord;
  readonly moves: readonly Move[];
  readonly statesRound: boolean;
  readonly statedId?: number;
  /** The fields that the arena does not know, if there are any. */
  readonly extra?: Extra;
  /** Only where the caller asked for such games. Its result means nothing. */
  readonly isUnfinished?: true;
}

interface Judge {
  readonly pool: Pool;
  /** A sport has none. */
  readonly rules?: { readonly referee: Referee; readonly notation: State };
}

function parseRecord(data: unknown): StatedRecord {
  const result = statedRecord.safeParse(data);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${path.length > 0 ? `"${path.join('.')}"` : 'The record'}: ${message}.`);
}

function identitiesOf({ seats, bots }: StatedRecord): BotIdentity[] {
  const byLabel = seats.map((seat) => ({ hash: hashOfLabel(seat), params: {} }));
  if (!bots) return byLabel;
  if (bots.length !== seats.length)
    throw new InputError(`"bots" has ${bots.length} entries for ${seats.length} seats.`);
  return bots.map((bot, seat) => {
    if (!bot) return byLabel[seat];
    const params = Object.entries(bot.params ?? {}).toSorted(([one], [other]) => (one < other ? -1 : 1));
    const own = Object.entries(bot.limits ?? {}).filter(([, value]) => value !== null);
    return {
      hash: bot.hash,
      params: Object.fromEntries(params),
      ...(own.length > 0 && { limits: Object.fromEntries(own) }),
    };
  });
}

type Outcome = Pick<GameRecord, 'scores' | 'ranks' | 'forfeits' | 'unchecked'> &
  Pick<CheckedRecord, 'moves' | 'isUnfinished'>;

const UNFINISHED: Outcome = { moves: [], scores: [], ranks: [], forfeits: [], isUnfinished: true };

function replayed(stated: StatedRecord, texts: readonly string[], { pool, rules }: Judge): Outcome {
  if (!rules) throw new InputError(`"${pool.game}" is a sport, whose moves the arena cannot check. Leave "moves" out.`);
  const { referee, notation } = rules;
  const moves = texts.map((text, ply) => at(`ply ${ply}`, () => notation.parseMove(text)));
  playThrough(referee, moves, stated.forfeits ?? [], notation, -1);
  if (!referee.isOver()) return { ...UNFINISHED, moves };
  const found = {
    scores: stated.seats.map((_, seat) => referee.score(seat)),
    ranks: stated.seats.map((_, seat) => referee.rank(seat)),
  };
  for (const field of ['scores', 'ranks'] as const) {
    if (!stated[field] || stated[field].join() === found[field].join()) continue;
    throw new InputError(
      `The stated ${field} are ${stated[field].join(', ')}, but the moves give ${found[field].join(', ')}.`,
    );
  }
  return { moves, ...found, forfeits: referee.forfeits };
}

/** Ranks follow the scores and the forfeits, unless they are given. */
function asStated({ seats, scores, ranks, forfeits }: StatedRecord, pool: Pool): Outcome {
  if (!scores && !ranks) return { ...UNFINISHED, unchecked: true };
  const isValue = isSport(pool)
    ? isScore
    : (value: number) => Number.isInteger(value) && Math.abs(value) <= GAME_LIMITS.score;
  const isBad = (list?: readonly number[] | null): boolean =>
    !!list && !(list.length === seats.length && list.every(isValue));
  if (isBad(scores) || isBad(ranks) || forfeits?.some(({ seat }) => seat >= seats.length)) {
    const value = isSport(pool) ? `number within ${MOST_SCORE} of 0` : 'whole number';
    throw new InputError(`"scores" and "ranks" need a ${value} for each of the ${seats.length} seats.`);
  }
  const standings = seats.map((_, seat) =>
    forfeits?.some((forfeit) => forfeit.seat === seat) ? -Infinity : ranks ? -ranks[seat] : (scores as number[])[seat],
  );
  return {
    moves: [],
    scores: scores ?? seats.map(() => 0),
    ranks: ranksOf(standings),
    forfeits: forfeits ?? [],
    unchecked: true,
  };
}

function check(stated: StatedRecord, position: number, judge: Judge): CheckedRecord {
  const { seats } = stated;
  const { pool, rules } = judge;
  if (seats.length !== pool.rules.players) {
    throw new InputError(`"seats" names ${seats.length} bots, but the rules have ${pool.rules.players} players.`);
  }
  if (stated.colours && (stated.colours.length !== seats.length || new Set(stated.colours).size < seats.length))
    throw new InputError(`"colours" needs a different one for each of the ${seats.length} seats.`);
  const isResult = stated.unchecked || (isSport(pool) && stated.moves?.length === 0);
  const { moves, isUnfinished, ...result } =
    stated.moves && !isResult ? replayed(stated, stated.moves, judge) : asStated(stated, pool);
  const openingPlies = result.unchecked ? 0 : (stated.openingPlies ?? 0);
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
    moves: rules ? moves.map((move) => rules.notation.formatMove(move)) : [],
    ...result,
    ...(stated.trial && { trial: true }),
    ...(stated.colours && { colours: stated.colours }),
    ...(stated.notes && { notes: stated.notes }),
  };
  return {
    record,
    moves,
    statesRound: typeof stated.round === 'number',
    statedId: stated.id ?? undefined,
    isUnfinished,
  };
}

function describeUnfinished({ record, moves }: CheckedRecord): string {
  const lack = isSport(record)
    ? 'A result needs "scores" or "ranks".'
    : 'A record needs "moves", or else "scores" or "ranks".';
  const problem = record.unchecked ? lack : `ply ${moves.length}: the moves end, but the game is not over.`;
  return `${problem} An import with --skip-unfinished leaves such games out.`;
}

/** A bad line throws an InputError with its number. A record must be of one of `games` or `sports`. */
export async function* readRecordFile(
  path: string,
  games: readonly GameId[] = knownGames(),
  sports: readonly string[] = [],
  takesUnfinished = false,
): AsyncGenerator<CheckedRecord> {
  const source = new RecordSource(path);
  const named = forOption('sport', () => new RecordGames(games, sports));
  const judges = new Map<string, Judge>();
  const judgeOf = ({ game, gameHash, sport, rules, seats, moves }: StatedRecord): Judge => {
    const stated = { game, gameHash, sport, hasMoves: Boolean(moves?.length) };
    return cached(judges, JSON.stringify([stated, rules, seats.length]), () => {
      const pool = resolvePool(named.of(stated), { players: seats.length, ...rules });
      return isSport(pool) ? { pool } : { pool, rules: { referee: new Referee(pool), notation: startOf(pool) } };
    });
  };
  let position = 0;
  try {
    for await (const value of source.records()) {
      const [known, extra] = splitFields(value, statedRecord.shape);
      const stated = parseRecord(known);
      const checked = check(stated, position++, judgeOf(stated));
      if (checked.isUnfinished && !takesUnfinished) throw new InputError(describeUnfinished(checked));
      yield { ...checked, extra };
    }
  } catch (error) {
    throw located(`${path}, line ${source.line}`, error);
  }
  const [unused] = named.unused;
  if (unused && position > 0)
    throw new InputError(`${path}: No record is of "${unused}". Write that as their "game", or leave "game" out.`);
}
