// Turns the checks of a suite into ones that can be played. Every mistake in the suite is found here, before any game.
import { resolve } from 'node:path';
import { at, InputError, located } from '../../base/errors.ts';
import { isFile, requireFile } from '../../files/files.ts';
import { checkWritable } from '../../files/output.ts';
import { GAME_NAMES, parseLegalMove, poolKey, splitMoves, stateAfter, type Pool } from '../../games/index.ts';
import { entryOf } from '../../match/batch.ts';
import { withDistinctLabels } from '../../roster/entrants.ts';
import { namesGameFile } from '../../roster/game.ts';
import { ladderDataOf, poolOfLadders } from '../../roster/ladder.ts';
import { asLevel, checkLadderData } from '../../roster/levels.ts';
import { withVersionsApart } from '../../roster/players.ts';
import { resolveEach, withProgramsApart } from '../../roster/resolve.ts';
import { parseSpec } from '../../roster/spec.ts';
import type { Entrant } from '../../roster/types.ts';
import { checkSprtSettings, sprtEloLimit } from '../../stats/sprt.ts';
import { readRecordFile } from '../../records/read.ts';
import { readBook } from '../../tournament/book.ts';
import { settingsFrom, wholeRounds } from '../../tournament/options.ts';
import { wholeNumber } from '../../tournament/option-errors.ts';
import type { Session } from '../../tournament/session.ts';
import { specOf } from '../axis.ts';
import { DEFAULT_SUITE } from '../option-table.ts';
import type { Check, CheckBase, PlayedCheck, Position } from './checks.ts';
import type { CheckKey, StatedCheck } from './suite-file.ts';

const DEFAULT_GAMES = { baseline: 10_000, score: 200, golden: 4, health: 20, step: 400 };
const DEFAULT_SHRINK = 0.5;
/** A false alarm in CI costs more than a few games, hence the small beta. */
const DEFAULT_TEST = { margin: 30, alpha: 0.05, beta: 0.01 };
const MAX_GOLDEN_GAMES = 10_000;

export interface Overrides {
  readonly bot?: string;
  /** For all but golden games, whose seed belongs to the recording. */
  readonly seed?: number;
  readonly update?: boolean;
}

function positionsOf(stated: StatedCheck, pool: Pool): Position[] {
  return stated.required('positions', 'a list, each with "moves" and "accept"').map((position, index) => {
    const place = (key: string): string => stated.placeOf('positions', index, key);
    const state = at(place('moves'), () => stateAfter(pool, splitMoves(position.moves ?? '')));
    if (state.isOver()) throw new InputError(`${place('moves')}: The game is over, so there is no move to choose.`);
    const accept = splitMoves(position.accept).map((move) => at(place('accept'), () => parseLegalMove(state, move)));
    if (accept.length === 0) throw new InputError(`${place('accept')}: Accept at least one move.`);
    return { name: position.name ?? `position ${index + 1}`, moves: state.history, accept };
  });
}

async function recordedGames(path: string, pool: Pool): Promise<(readonly string[])[]> {
  if (!isFile(path)) throw new InputError(`No golden games are recorded in "${path}". Record them with --update.`);
  const games = [];
  for await (const { record } of readRecordFile(path, [...GAME_NAMES.map((game) => ({ game })), pool])) {
    if (poolKey(record) !== poolKey(pool)) {
      throw new InputError(`"${path}" holds games under other rules. Record them again with --update.`);
    }
    games.push(record.moves);
  }
  return games;
}

export class Planner {
  /** Every bot that the checks name. */
  readonly entrants = new Map<string, Entrant>();
  readonly #session: Session;
  readonly #overrides: Overrides;

  constructor(session: Session, overrides: Overrides) {
    this.#session = session;
    this.#overrides = overrides;
  }

  async plan(stated: StatedCheck, name: string): Promise<Check> {
    const { kind, values } = stated;
    const seed = (kind === 'golden' ? undefined : this.#overrides.seed) ?? values.seed ?? DEFAULT_SUITE.seed;
    const game = namesGameFile(values.game ?? '') ? stated.pathOf('game') : values.game;
    const db = this.#session.dbPath;
    const key = kind === 'ladder' ? 'file' : 'bot';
    const ladders = { bots: [values[key] ?? []].flat(), botFolder: stated.folderOf(key) };
    const { guards: _, ...settings } = stated.located(() => settingsFrom({ ...values, ...ladders, game, seed, db }));
    if (kind === 'ladder') return this.#ladder(stated, name, settings);
    const base: CheckBase = { name, settings, bot: entryOf(await this.#botOf(stated, settings)) };
    if (kind === 'strength') return this.#strength(stated, base);
    if (kind === 'positions')
      return { ...base, kind, positions: positionsOf(stated, settings), share: values.share ?? 1 };
    const opponent = await this.#resolve(stated, 'opponent', values.opponent ?? 'random', settings);
    const check = played(stated, base, opponent, DEFAULT_GAMES[kind]);
    if (kind === 'golden') return this.#golden(stated, check);
    const maxNodes = stated.located(() => wholeNumber('maxNodes', values.maxNodes, 1, Number.MAX_SAFE_INTEGER)) ?? null;
    return { ...check, kind, maxNodes, settings: { ...settings, notes: maxNodes !== null } };
  }

  async #strength(stated: StatedCheck, base: CheckBase): Promise<Check> {
    const { baseline, revision, score, maxScore, margin, alpha, beta } = { ...DEFAULT_TEST, ...stated.values };
    const { settings } = base;
    if ([baseline, revision, score ?? maxScore].filter((value) => value !== undefined).length !== 1) {
      throw stated.error(
        'kind',
        'A strength check needs exactly one of "baseline", "revision" and "score", which "max-score" may join or replace.',
      );
    }
    if ((score ?? maxScore) !== undefined) {
      const extreme = (['score', 'maxScore'] as const).find((key) => [0, 1].includes(stated.values[key] ?? 0.5));
      if (extreme) throw stated.error(extreme, 'The score must be above 0% and below 100%.');
      if ((maxScore ?? 1) <= (score ?? 0)) throw stated.error('maxScore', '"max-score" must be above "score".');
      const opponent = await this.#resolve(
        stated,
        'opponent',
        stated.required('opponent', 'the bot to score against'),
        settings,
      );
      return { ...played(stated, base, opponent, DEFAULT_GAMES.score), kind: 'strength', score: score ?? 0, maxScore };
    }
    const limit = sprtEloLimit('logistic', settings.rules.players);
    if (!(margin > 0 && margin <= limit))
      throw stated.error('margin', `The margin must be above 0 and at most ${limit} Elo.`);
    const sprt = { elo0: -margin, elo1: 0, alpha, beta, model: 'logistic' } as const;
    stated.located(() => checkSprtSettings(sprt, settings.rules.players));
    const opponent = await (baseline === undefined
      ? this.#botOf(stated, settings, revision)
      : this.#resolve(stated, 'baseline', baseline, settings));
    return { ...played(stated, base, opponent, DEFAULT_GAMES.baseline), kind: 'strength', sprt };
  }

  async #ladder(stated: StatedCheck, name: string, settings: CheckBase['settings']): Promise<Check> {
    const [file, folder] = [
      stated.required('file', 'the ladder that "arena calibrate" wrote'),
      stated.folderOf('file'),
    ];
    const ladder = at(stated.placeOf('file'), () => {
      requireFile(stated.pathOf('file') as string, 'ladder');
      const data = ladderDataOf({ kind: 'manifest', source: file, params: {} }, folder);
      if (!Array.isArray(data?.levels) || data.levels.length < 2)
        throw new InputError(`"${file}" is no ladder of two levels or more, as "arena calibrate" writes it.`);
      return checkLadderData(data, file);
    });
    // The suite's own bot may well be another than the ladder's.
    const bot = this.#overrides.bot ?? (stated.states('bot') ? stated.values.bot : undefined);
    const given = bot === undefined ? undefined : parseSpec(bot);
    const from = !given ? folder : this.#overrides.bot === undefined ? stated.folderOf('bot') : '.';
    const entrants: Entrant[] = [];
    for (const level of ladder.levels) {
      const source = [given?.source, given?.version].filter(Boolean).join('@');
      const spec = given ? specOf(source, { ...given.params, ...parseSpec(level.spec).params }) : level.spec;
      entrants.push(asLevel(await this.#resolve(stated, 'file', spec, settings, from), level, ladder));
    }
    const calibrated = poolOfLadders([file], folder);
    const isSamePool =
      calibrated?.game === settings.game &&
      Object.entries(calibrated.rules).every(([rule, value]) => settings.rules[rule] === value);
    const levels = withDistinctLabels(entrants.map(entryOf));
    const { games, shrink = DEFAULT_SHRINK } = stated.values;
    const book = stated.pathOf('book');
    return stated.located(() => ({
      kind: 'ladder',
      name,
      settings,
      bot: levels[levels.length - 1],
      levels,
      steps: ladder.levels.slice(1).map(({ step }) => ({
        games: wholeRounds('games', games ?? step?.games ?? DEFAULT_GAMES.step, settings),
        recorded: (isSamePool && step) || null,
      })),
      shrink,
      book: book === undefined ? undefined : readBook(book, settings),
    }));
  }

  async #golden(stated: StatedCheck, check: PlayedCheck): Promise<Check> {
    stated.required('file', 'where the games are recorded, such as golden.jsonl');
    stated.located(() => wholeNumber('games', check.games, 1, MAX_GOLDEN_GAMES));
    const path = stated.pathOf('file') as string;
    try {
      if (this.#overrides.update) checkWritable(path);
      const recorded = this.#overrides.update ? null : await recordedGames(path, check.settings);
      if (recorded && recorded.length !== check.games) {
        throw new InputError(
          `The check plays ${check.games} games, and "${path}" holds ${recorded.length}. Record them again with --update.`,
        );
      }
      return { ...check, kind: 'golden', file: resolve(path), recorded };
    } catch (error) {
      throw located(stated.placeOf('file'), error);
    }
  }

  /** The bot under test, or with a revision the same file and parameters at that revision. */
  #botOf(stated: StatedCheck, pool: Pool, revision?: string): Promise<Entrant> {
    const given = this.#overrides.bot;
    const spec = given ?? stated.required('bot', 'the bot to check, unless --bot names it');
    const folder = given === undefined ? stated.folderOf('bot') : '.';
    if (revision === undefined) return this.#resolve(stated, given === undefined ? 'bot' : null, spec, pool, folder);
    const { kind, source, params } = parseSpec(spec);
    if (kind === 'name' || kind === 'command')
      throw stated.error('revision', `A revision needs a bot that is a file, not "${spec}".`);
    return this.#resolve(stated, 'revision', specOf(`${source}@${revision}`, params), pool, folder);
  }

  async #resolve(
    stated: StatedCheck,
    key: CheckKey | null,
    spec: string,
    pool: Pool,
    folder = stated.folderOf(key ?? 'bot'),
  ): Promise<Entrant> {
    const known = JSON.stringify([spec, folder, pool.game]);
    try {
      if (!this.entrants.has(known)) {
        const fresh = await resolveEach([spec], { ...this.#session.roster(pool), folder });
        this.entrants.set(known, withProgramsApart([...this.entrants.values(), ...fresh]).at(-1) as Entrant);
      }
      return this.entrants.get(known) as Entrant;
    } catch (error) {
      throw key === null ? error : located(stated.placeOf(key), error);
    }
  }
}

function played(stated: StatedCheck, base: CheckBase, rival: Entrant, defaultGames: number): PlayedCheck {
  const book = stated.pathOf('book');
  const [bot, opponent] = withVersionsApart([base.bot, entryOf(rival)]);
  return stated.located(() => ({
    ...base,
    bot,
    opponent,
    games: wholeRounds('games', stated.values.games ?? defaultGames, base.settings),
    book: book === undefined ? undefined : readBook(book, base.settings),
  }));
}
