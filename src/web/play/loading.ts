// Getting code into the page. A bot's failure here is no fault of its play, and can be tried again.
import { GameFault } from '../../base/errors.ts';
import type { GameId } from '../../games/index.ts';
import type { GameCode } from '../../sdk/game-code.ts';
import { APP_ID, BUNDLE_PROPERTY, LIVE_GAME_FILE, type BotSource, type Opponent, type Problem } from '../page-data.ts';
import { unpack, unpacked } from '../unpack.ts';
import { stacks } from './stacks.ts';

export type LoadedBot = Opponent & BotSource;

export class Unavailable extends Error {
  readonly detail: string;

  constructor(message: string, detail = '') {
    super(message);
    this.detail = detail;
  }
}

const page = (document.getElementById(APP_ID) as HTMLElement).dataset;
/** All the bots that this page offers, and the coach. */
export const OPPONENTS = JSON.parse(page.opponents as string) as readonly Opponent[];

const scripts = new Map<string, BotSource>();
let parts: Promise<string[]> | undefined;
let liveLoads = 0;

async function runScript<Content>(src: string): Promise<Content | undefined> {
  const script = Object.assign(document.createElement('script'), { src });
  await new Promise((settle) => document.head.append(Object.assign(script, { onload: settle, onerror: settle })));
  script.remove();
  return BUNDLE_PROPERTY in script ? (script[BUNDLE_PROPERTY] as Content) : undefined;
}

/** A page reuses a script that it has loaded before, whatever the server says. */
function runLiveScript<Content>(url: string): Promise<Content | Problem | undefined> {
  return runScript(`${url}?${liveLoads++}`);
}

/** The pieces of code, and then each binary file as the Base64 literal that the code had. */
async function unpackParts(packed: string): Promise<string[]> {
  const [code, ...binaries] = packed.split(' ');
  const literals = binaries.map(async (binary) => {
    const bytes = new Uint8Array(await unpacked(binary).arrayBuffer());
    return `"${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))}"`;
  });
  return [...(JSON.parse(await unpack(code)) as string[]), ...(await Promise.all(literals))];
}

async function scriptOf({ source }: Opponent): Promise<BotSource | Problem | undefined> {
  if ('packed' in source) {
    parts ??= unpackParts(page.parts as string);
    const texts = await parts;
    return { code: source.packed.map((part) => texts[part]).join('') };
  }
  if (source.isLive) return runLiveScript<BotSource>(source.url);
  const script = scripts.get(source.url) ?? (await runScript<BotSource>(source.url));
  if (script) scripts.set(source.url, script);
  return script;
}

export async function loadBot(opponent: Opponent): Promise<LoadedBot> {
  const script = await scriptOf(opponent);
  if (!script) throw new Unavailable(`The code of ${opponent.label} could not be fetched. Check the connection.`);
  if ('problem' in script) throw new Unavailable(`${opponent.label} cannot play until it is mended.`, script.problem);
  return { ...opponent, ...script };
}

/** Another version of the game, if it is served from a file that has changed. Throws if that does not build. */
export async function editedGame({ game, gameHash }: GameId): Promise<GameId | undefined> {
  const script = game === page.liveGame ? await runLiveScript<GameCode>(LIVE_GAME_FILE) : undefined;
  if (script && 'problem' in script) throw new GameFault(script.problem);
  if (!script || script.hash === gameHash) return undefined;
  page.liveGame = script.name;
  return stacks.addGame(script);
}
