// Which game or sport a record is of.
import { didYouMean, InputError, messageOf } from '../base/errors.ts';
import { findGame, isBuiltIn, isSport, profileOfGame, type GameId } from '../games/index.ts';
import { namesGameFile } from '../roster/game.ts';

export interface StatedGame {
  readonly game?: string | null;
  readonly gameHash?: string | null;
  readonly sport?: boolean | null;
  readonly hasMoves: boolean;
}

export class RecordGames {
  /** The sports that were given, and that no record has been of so far. */
  readonly unused: Set<string>;
  readonly #known: GameId[];
  readonly #onlySport: string | undefined;

  constructor(known: readonly GameId[], sports: readonly string[]) {
    this.#known = [...known];
    this.unused = new Set(sports.map((name) => this.#addSport(name).game));
    this.#onlySport = this.unused.size === 1 ? [...this.unused][0] : undefined;
  }

  of({ game, gameHash, sport, hasMoves }: StatedGame): GameId {
    const name = game ?? this.#onlySport;
    if (name === undefined) throw new InputError('It names no "game". For the results of a sport, give one --sport.');
    // A name that resembles a known one may be misspelt, and must not get a pool of its own unasked.
    const isNew =
      didYouMean(
        name.trim(),
        this.#known.map((each) => each.game),
      ) === '';
    const id =
      sport || (isNew && !hasMoves && !gameHash) ? this.#addSport(name) : this.#find(name.normalize(), gameHash);
    this.unused.delete(id.game);
    return id;
  }

  #find(game: string, gameHash: StatedGame['gameHash']): GameId {
    try {
      return findGame(gameHash && !isBuiltIn(game) ? `${game}@${gameHash}` : game, this.#known);
    } catch (error) {
      const advice = gameHash
        ? 'Give the file of exactly that version with --game.'
        : 'For a game that is a module, give its file with --game. For the results of a sport, give its name with --sport.';
      throw new InputError(`${messageOf(error)} ${advice}`);
    }
  }

  /** A sport keeps the spelling that it had first. */
  #addSport(text: string): GameId {
    const game = text.trim().normalize();
    const isNamed = (id: GameId): boolean =>
      [id.game, profileOfGame(id).title].some((name) => name.toLowerCase() === game.toLowerCase());
    const namesakes = this.#known.filter(isNamed);
    const sport = namesakes.find(isSport);
    if (sport) return sport;
    if (namesakes.length > 0 || namesGameFile(game))
      throw new InputError(`"${game}" names a game with rules, and cannot name a sport.`);
    if (!/^[^@\p{Cc}]{1,100}$/u.test(game))
      throw new InputError("A sport's name is one line of 1 to 100 characters, without @.");
    this.#known.push({ game });
    return { game };
  }
}
