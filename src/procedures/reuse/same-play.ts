// An open bot can change without its hash, as through an ignored file. So its stored games must show that it has not.
import { isFile } from '../../files/files.ts';
import { onceEach } from '../../match/seats/seat.ts';
import { withHash } from '../../roster/entrants.ts';
import { sha256 } from '../../roster/hash.ts';
import { playerKey } from '../../roster/players.ts';
import { isSealed } from '../../roster/sealed.ts';
import type { Entrant } from '../../roster/types.ts';
import { storedProfile } from '../../store/bots.ts';
import { chunksOf } from '../../store/chunks.ts';
import { sql } from '../../store/database.ts';
import { recordReader } from '../../store/records.ts';
import { attach, entriesOf, type Run } from '../../store/runs.ts';
import type { Session } from '../../tournament/session.ts';
import { runsUnder, type Conditions } from './conditions.ts';
import { recordedCourse, rehearse, type StoredGame } from './rehearsal.ts';

const GAMES_ASKED = 6;
/** A bot that watches the clock plays other moves now and then, so one try shows nothing. */
const TRIES = 5;

export class SamePlay {
  readonly #session: Session;
  readonly #conditions: Conditions;
  readonly #tellOnce = onceEach((news) => this.#session.tell(news));

  constructor(session: Session, conditions: Conditions) {
    this.#session = session;
    this.#conditions = conditions;
  }

  /** The bot itself, or if it has departed from its stored games, a version whose hash covers its answers too. */
  async versionOf(bot: Entrant): Promise<Entrant> {
    const hash = await this.#hashAfterDeparture(bot);
    if (hash === undefined) return bot;
    this.#tellOnce(
      `"${bot.version.name}" plays otherwise than in stored games of the same hash, so it is another version.`,
    );
    return this.versionOf(withHash(bot, hash));
  }

  /** After a bot has played, finds out and stores whether it repeats its moves. False for a sealed one, which is not asked. */
  async noteRepeating(run: Run, bot: Entrant): Promise<boolean> {
    const games = this.#sampleOf(bot);
    if (games.length === 0) return false;
    const answers = await this.#ask(bot, games);
    const repeats = games.every((game, at) => answers[at] === recordedCourse(game));
    await this.#session.write(() => attach(this.#session.db, run.id, this.#noteOf(bot), repeats));
    if (!repeats) this.#tellOfNoise(bot);
    return repeats;
  }

  /** A new hash if the bot departs from one of its stored games in every try, and so is surely another version. */
  async #hashAfterDeparture(bot: Entrant): Promise<string | undefined> {
    const games = this.#sampleOf(bot);
    const different = new Set<string>();
    let unrepeated = [...games.keys()];
    for (let tries = 0; tries < TRIES; tries++) {
      const answers = await this.#ask(bot, games, tries);
      unrepeated = unrepeated.filter((at) => answers[at] !== recordedCourse(games[at]));
      if (unrepeated.length === 0) return undefined;
      const hash = sha256(bot.hash + answers.join());
      // Answers that have made a version before need no more tries.
      if (storedProfile(this.#session.db, hash)) return hash;
      if (different.add(hash).size > 1 && !this.#hasRepeated(bot)) {
        this.#tellOfNoise(bot);
        return undefined;
      }
    }
    return different.size === 1 ? [...different][0] : sha256(`${bot.hash} varying`);
  }

  /** Each try begins at another game. In one order, a bot that remembers earlier games could depart alike each time. */
  #ask(bot: Entrant, games: readonly StoredGame[], first = 0): Promise<string[]> {
    const ask = (game: StoredGame): Promise<string> => rehearse(this.#session.executor, bot, game);
    const later = games.slice(first).map(ask);
    return Promise.all([...games.slice(0, first).map(ask), ...later]);
  }

  /** Spread evenly from its first game to its last, without those that an opponent cut short. */
  #sampleOf(bot: Entrant): StoredGame[] {
    if (isSealed(bot.version.code) || !isFile(this.#session.dbPath)) return [];
    const { db } = this.#session;
    const { limits } = this.#conditions.settings;
    const key = playerKey(bot, limits);
    const games: { id: number; run: Run; isOwn: boolean[] }[] = [];
    for (const run of runsUnder(db, this.#conditions)) {
      const isBot = entriesOf(db, run.id).map((entry) => playerKey({ ...entry, hash: entry.version }, limits) === key);
      for (const { firstId, outcomes } of isBot.includes(true) ? chunksOf(db, run) : []) {
        const { seats, entries, forfeits } = outcomes;
        for (let game = 0; game < outcomes.games; game++) {
          const isOwn = Array.from({ length: seats }, (_, seat) => isBot[entries[game * seats + seat]]);
          const isWhole = isOwn.every((own, seat) => own || forfeits[game * seats + seat] === 0);
          if (isOwn.includes(true) && isWhole) games.push({ id: firstId + game, run, isOwn });
        }
      }
    }
    const read = recordReader(db);
    const count = Math.min(GAMES_ASKED, games.length);
    return Array.from({ length: count }, (_, at) => {
      const { id, run, isOwn } = games[Math.round((at * (games.length - 1)) / Math.max(1, count - 1))];
      return { record: read(id), settings: run.config, isOwn };
    });
  }

  #noteOf(bot: Entrant): string {
    return `repeats ${playerKey(bot, this.#conditions.settings.limits)}`;
  }

  #hasRepeated(bot: Entrant): boolean {
    const latest = sql<string>(this.#session.db, 'SELECT data FROM attachments WHERE name = ? ORDER BY run DESC');
    return latest.pluck().get(this.#noteOf(bot)) === 'true';
  }

  #tellOfNoise({ version }: Entrant): void {
    this.#tellOnce(`"${version.name}" does not repeat its moves, so only its hash can show whether it has changed.`);
  }
}
