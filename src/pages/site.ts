import { unlessRefused } from '../base/errors.ts';
import type { GameId } from '../games/index.ts';
import { BUNDLE_PROPERTY, type Opponent, type Problem, type ShownGame } from '../web/page-data.ts';
import { appPage } from './app-page.tsx';
import { ASSET_NAMES, readAsset } from './assets.ts';
import type { Link, Surroundings } from './document.tsx';
import type { BundledOpponent } from './opponents.ts';

export const REPORT_LINK: Link = { label: 'Report', href: 'index.html' };
export const RUNS_LINK: Link = { label: 'Runs', href: 'runs.html' };
export const GAMES_LINK: Link = { label: 'Games', href: 'games.html' };
export const PLAY_LINK: Link = { label: 'Play', href: 'play.html' };

export function replayFile(id: number | string): string {
  return `game-${id}.html`;
}

export function runFile(id: number): string {
  return `run-${id}.html`;
}

export function botFile(hash: string): string {
  return `assets/bot-${hash}.js`;
}

export function scriptWith(content: object): string {
  return `document.currentScript.${BUNDLE_PROPERTY} = ${JSON.stringify(content)};\n`;
}

/** For a file that its author may have broken just now. */
export function orProblem<Loaded>(load: () => Loaded | Promise<Loaded>): Promise<Loaded | Problem> {
  return unlessRefused(
    async () => load(),
    ({ message }) => ({ problem: message }),
  );
}

export function withSource(bot: BundledOpponent, source: Opponent['source']): Opponent {
  const { code: _code, sourceMap: _sourceMap, reload: _reload, ...opponent } = bot;
  return { ...opponent, source };
}

/** What a written report and the server have in common. */
export interface Site {
  readonly surroundings: Surroundings;
  /** By path, all that depends on no database: the assets and the bots. */
  readonly files: ReadonlyMap<string, string>;
  /** By path, the scripts of the bots whose files are read anew for each match. */
  readonly liveFiles: ReadonlyMap<string, () => Promise<string>>;
  /** Reads those files again, so that the next pages offer each bot in the games that it plays now. */
  readonly refresh: () => Promise<unknown>;
  /** Of several versions of a game, it offers the last. */
  readonly playPage: (games: readonly GameId[], liveGame?: string) => string;
  /** `recorded` are bots of the game that the site does not offer otherwise. */
  readonly replayPage: (record: ShownGame, recorded?: readonly Opponent[]) => string;
}

export function assembleSite(links: readonly Link[], bots: readonly BundledOpponent[], live = false): Site {
  const surroundings = { links, inline: false, live };
  const files = new Map(ASSET_NAMES.map((name) => [`assets/${name}`, readAsset(name)]));
  const liveFiles = new Map<string, () => Promise<string>>();
  const opponents: Opponent[] = bots.map((bot, number) => {
    const { label, hash, code, sourceMap, reload } = bot;
    const url = botFile(reload ? `live-${number}` : hash);
    const source = reload ? { url, isLive: true } : { url };
    const reread = async (load: () => Promise<BundledOpponent>): Promise<BundledOpponent> => {
      // It keeps the label that tells it from the others.
      const now = { ...(await load()), label };
      opponents[number] = withSource(now, source);
      return now;
    };
    if (reload) liveFiles.set(url, async () => scriptWith(await orProblem(() => reread(reload))));
    else files.set(url, scriptWith({ code, sourceMap }));
    return withSource(bot, source);
  });
  return {
    surroundings,
    files,
    liveFiles,
    refresh: () => Promise.all(Array.from(liveFiles.values(), (load) => load())),
    playPage: (games, liveGame) =>
      appPage(surroundings, opponents, [...new Map(games.map((id) => [id.game, id])).values()], { liveGame }),
    replayPage: (record, recorded = []) => appPage(surroundings, [...opponents, ...recorded], { record }),
  };
}
