import type { GameId } from '../games/index.ts';
import { BUNDLE_PROPERTY, type BotScript, type Opponent, type ShownGame } from '../web/page-data.ts';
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

export function botScript(script: BotScript): string {
  return `document.currentScript.${BUNDLE_PROPERTY} = ${JSON.stringify(script)};\n`;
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
  /** Of several versions of a game, it offers the last. */
  readonly playPage: (games: readonly GameId[]) => string;
  /** `recorded` are bots of the game that the site does not offer otherwise. */
  readonly replayPage: (record: ShownGame, recorded?: readonly Opponent[]) => string;
}

export function assembleSite(links: readonly Link[], bots: readonly BundledOpponent[]): Site {
  const surroundings = { links, inline: false };
  const files = new Map(ASSET_NAMES.map((name) => [`assets/${name}`, readAsset(name)]));
  const liveFiles = new Map<string, () => Promise<string>>();
  const opponents = bots.map((bot, number) => {
    const { hash, code, sourceMap, reload } = bot;
    const url = botFile(reload ? `live-${number}` : hash);
    if (reload) liveFiles.set(url, async () => botScript(await reload()));
    else files.set(url, botScript({ code, sourceMap }));
    return withSource(bot, reload ? { url, isLive: true } : { url });
  });
  return {
    surroundings,
    files,
    liveFiles,
    playPage: (games) => appPage(surroundings, opponents, [...new Map(games.map((id) => [id.game, id])).values()]),
    replayPage: (record, recorded = []) => appPage(surroundings, [...opponents, ...recorded], { record }),
  };
}
