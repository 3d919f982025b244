import type { GameId } from '../games/index.ts';
import { sha256 } from '../roster/hash.ts';
import { BUNDLE_PROPERTY, type Opponent, type ShownGame } from '../web/page-data.ts';
import { appPage } from './app-page.tsx';
import { ASSET_NAMES, readAsset } from './assets.ts';
import type { Link, Surroundings } from './document.tsx';
import type { BundledOpponent } from './opponents.ts';

export const REPORT_LINK: Link = { label: 'Report', href: 'index.html' };
export const GAMES_LINK: Link = { label: 'Games', href: 'games.html' };
export const PLAY_LINK: Link = { label: 'Play', href: 'play.html' };

export function replayFile(id: number | string): string {
  return `game-${id}.html`;
}

/** What a written report and the server have in common. */
export interface Site {
  readonly surroundings: Surroundings;
  /** By path, all that depends on no database: the assets and the bots. */
  readonly files: ReadonlyMap<string, string>;
  /** Of several versions of a game, it offers the last. */
  readonly playPage: (games: readonly GameId[]) => string;
  readonly replayPage: (record: ShownGame) => string;
}

export function assembleSite(links: readonly Link[], bots: readonly BundledOpponent[]): Site {
  const surroundings = { links, inline: false };
  const files = new Map(ASSET_NAMES.map((name) => [`assets/${name}`, readAsset(name)]));
  const opponents = bots.map(({ code, ...opponent }): Opponent => {
    const url = `assets/bot-${sha256(code).slice(0, 12)}.js`;
    files.set(url, `document.currentScript.${BUNDLE_PROPERTY} = ${JSON.stringify(code)};\n`);
    return { ...opponent, source: { url } };
  });
  return {
    surroundings,
    files,
    playPage: (games) => appPage(surroundings, opponents, [...new Map(games.map((id) => [id.game, id])).values()]),
    replayPage: (record) => appPage(surroundings, opponents, { record }),
  };
}
