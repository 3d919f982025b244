// Getting a bot's code into the page. A failure here is no fault of the bot's play, and can be tried again.
import { APP_ID, BUNDLE_PROPERTY, type BotScript, type BotSource, type Opponent } from '../page-data.ts';
import { unpack } from '../unpack.ts';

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

const scripts = new Map<string, BotScript>();
let parts: Promise<string[]> | undefined;
let liveLoads = 0;

async function runScript(src: string): Promise<BotScript | undefined> {
  const script = Object.assign(document.createElement('script'), { src });
  await new Promise((settle) => document.head.append(Object.assign(script, { onload: settle, onerror: settle })));
  script.remove();
  return BUNDLE_PROPERTY in script ? (script[BUNDLE_PROPERTY] as BotScript) : undefined;
}

async function scriptOf({ source }: Opponent): Promise<BotScript | undefined> {
  if ('packed' in source) {
    parts ??= unpack(page.parts as string).then(JSON.parse);
    const texts = await parts;
    return { code: source.packed.map((part) => texts[part]).join('') };
  }
  // A page reuses a script that it has loaded before, whatever the server says.
  if (source.isLive) return runScript(`${source.url}?${liveLoads++}`);
  const script = scripts.get(source.url) ?? (await runScript(source.url));
  if (script) scripts.set(source.url, script);
  return script;
}

export async function loadBot(opponent: Opponent): Promise<LoadedBot> {
  const script = await scriptOf(opponent);
  if (!script) throw new Unavailable(`The code of ${opponent.label} could not be fetched. Check the connection.`);
  if ('problem' in script) throw new Unavailable(`${opponent.label} cannot play until it is mended.`, script.problem);
  return { ...opponent, ...script };
}
