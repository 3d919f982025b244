// A ladder's yardstick: the code of its bots as they were calibrated, in a file beside it. A module is kept as its
// bundle, with the files that it reads, and a program as the files that its hash covers.
import { existsSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { at, attempt, InputError } from '../base/errors.ts';
import { isFile, mayAccess, pathFrom, readText } from '../files/files.ts';
import { assetsOf, withAssets, withoutAssetPaths } from './assets.ts';
import { keptCheckoutAt } from './git/kept.ts';
import { ancestorsOf, isInside, slashed } from './git/paths.ts';
import { sha256 } from './hash.ts';
import { placeOf } from './inputs/inputs.ts';
import { STARTS_PROGRAMS } from './inputs/named.ts';
import type { Ladder } from './ladder-file.ts';
import { filesOf, hashInFolder } from './programs/files.ts';
import { isSource } from './programs/sources.ts';
import { stampPath } from './programs/stamp.ts';
import type { BotCode, BotVersion, Loader } from './types.ts';

/** GitHub takes no larger file. Base64 makes the bots' own files a third larger. */
const MAX_MB = 100;
const MAX_CONTENT_MB = 70;
/** What a program has installed is not copied. Its copy borrows today's. */
const INSTALLED = ['node_modules', '.venv', 'venv'];

interface FrozenBot extends Pick<BotVersion, 'name' | 'source' | 'profile' | 'code'> {
  /** In base64, by hash. */
  readonly assets: Readonly<Record<string, string>>;
  /** In base64, by their paths from the top of the copy. */
  readonly files: Readonly<Record<string, string>>;
  readonly executable: readonly string[];
  /** Only for a bot with files: to the folder that it plays in, from the top of the copy and from the yardstick. */
  readonly start?: string;
  readonly home?: string;
}

/** By hash. */
type Yardstick = Readonly<Record<string, FrozenBot | undefined>>;

/** The folder that a bot's paths start in, and the files to copy. Its hash holds it to any others that it reads. */
function ownFilesOf(code: BotCode): { folder: string; paths: string[] } {
  if (code.kind === 'program') {
    const isOwn = (file: string): boolean => !isAbsolute(file) && !file.split('/').some((s) => INSTALLED.includes(s));
    return { folder: code.folder, paths: filesOf(code).filter(isOwn) };
  }
  if (STARTS_PROGRAMS.test(code.code)) throw new InputError('It starts other programs, which cannot be kept with it.');
  const paths = Object.keys(code.inputs?.files ?? {}).filter((file) => isInside('.', file));
  return { folder: placeOf('.', code.folder === undefined ? undefined : keptCheckoutAt(code.folder)), paths };
}

/** A copy that reached today's files would change with them. */
function refuseFullPaths(code: BotCode, root: string, files: readonly string[]): void {
  if (code.kind !== 'program') return;
  const sources = files.filter(isSource).map((file) => readFileSync(file, 'utf8'));
  const texts = [code.command, code.build ?? [], Object.values(code.env ?? {}), sources].flat();
  if (texts.some((text) => text.includes(root + sep)))
    throw new InputError(`It names files in "${root}" by their full paths. Write them from its own folder.`);
}

function frozen({ name, source, profile, code }: BotVersion, beside: string): FrozenBot {
  const { folder, paths } = ownFilesOf(code);
  const files = paths.map((path) => resolve(folder, path));
  const root = [folder, ...ancestorsOf(folder)].find((top) => files.every((file) => isInside(top, file))) as string;
  refuseFullPaths(code, root, files);
  const assets = Object.entries(assetsOf(code));
  const bytes = [...files, ...assets.map(([, path]) => path)].reduce((sum, path) => sum + statSync(path).size, 0);
  if (bytes > MAX_CONTENT_MB * 2 ** 20) throw new InputError(`Its files have over ${MAX_CONTENT_MB} MB.`);
  const keyOf = (path: string): string => slashed(relative(root, path));
  const hasFolder = code.kind === 'program' || files.length > 0;
  return {
    name,
    source,
    profile,
    code: { ...withoutAssetPaths(code), folder: undefined, ...('sourceMap' in code && { sourceMap: '' }) } as BotCode,
    assets: Object.fromEntries(assets.map(([hash, path]) => [hash, readFileSync(path, 'base64')])),
    files: Object.fromEntries(files.map((file) => [keyOf(file), readFileSync(file, 'base64')])),
    executable: files.filter((file) => mayAccess(file, 1)).map(keyOf),
    ...(hasFolder && { start: keyOf(folder), home: slashed(relative(beside, folder)) }),
  };
}

/** Writes a bot's files into a folder that outlives this process, so that a run can be resumed. Returns where it plays. */
function unpacked(bot: FrozenBot, home: string): string {
  const root = stampPath([bot, home]);
  const folder = join(root, bot.start ?? '');
  mkdirSync(folder, { recursive: true });
  for (const [key, content] of Object.entries(bot.files)) {
    const path = join(root, key);
    if (isFile(path) && readFileSync(path, 'base64') === content) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { encoding: 'base64', mode: bot.executable.includes(key) ? 0o755 : 0o644 });
  }
  // A build might change what it borrows.
  for (const name of bot.code.kind === 'program' && !bot.code.build ? INSTALLED : []) {
    const today = [home, ...ancestorsOf(home)].map((each) => join(each, name)).find(existsSync);
    if (today) attempt(() => symlinkSync(today, join(folder, name), 'junction'));
  }
  return folder;
}

async function thawed(bot: FrozenBot, beside: string, loader: Loader): Promise<BotVersion> {
  const { name, source, profile, home } = bot;
  const folder = home === undefined ? undefined : unpacked(bot, resolve(beside, home));
  const placed = folder && { folder, hash: hashInFolder({ hash: bot.code.hash, folder }) };
  const code = withAssets({ ...bot.code, ...placed }, (hash) => Buffer.from(bot.assets[hash], 'base64'));
  await at('Its copy does not start', () => loader.inspect(code));
  // The database may hold this code already, and with its source map.
  return { name, source, profile, code, keepsStoredCode: true };
}

/** Of the content, so that neither git's line ends nor a formatter count as an edit. */
function hashOf(yardstick: unknown): string {
  return sha256(JSON.stringify(yardstick));
}

export interface NewYardstick extends NonNullable<Ladder['yardstick']> {
  readonly text: string;
}

/**
 * The file for the folder `beside`. It is named after its content, so a new ladder never replaces the yardstick of an
 * older one. Throws an InputError with the reason if a bot cannot be kept.
 */
export async function yardstickOf(bots: readonly BotVersion[], beside: string, loader: Loader): Promise<NewYardstick> {
  const yardstick: Record<string, FrozenBot> = {};
  for (const version of bots) {
    const keep = (): Promise<unknown> =>
      thawed((yardstick[version.code.hash] = frozen(version, beside)), beside, loader);
    await at(`Bot "${version.name}"`, keep);
  }
  const [hash, text] = [hashOf(yardstick), `${JSON.stringify(yardstick, null, 2)}\n`];
  if (Buffer.byteLength(text) > MAX_MB * 2 ** 20) throw new InputError(`It would have over ${MAX_MB} MB.`);
  return { file: `yardstick-${hash.slice(0, 8)}.json`, sha256: hash, text };
}

/**
 * Gives the bot that a ladder's levels were calibrated with, by its hash. `folder` is where the ladder's path starts.
 * Both throw an InputError that says why they cannot.
 */
export function openYardstick(ladder: Ladder, folder: string, loader: Loader): (hash?: string) => Promise<BotVersion> {
  if (!ladder.yardstick) throw new InputError('The ladder has no yardstick.');
  const beside = dirname(pathFrom(folder, ladder.path));
  const path = pathFrom(beside, ladder.yardstick.file);
  if (!isFile(path)) throw new InputError(`Its yardstick "${path}" is missing.`);
  const text = readText(path, 'yardstick', MAX_MB);
  const yardstick = attempt(() => JSON.parse(text) as Yardstick) ?? {};
  if (hashOf(yardstick) !== ladder.yardstick.sha256) throw new InputError(`Its yardstick "${path}" has been edited.`);
  return async (hash = '') => {
    const bot = yardstick[hash];
    if (!bot) throw new InputError(`Its yardstick "${path}" lacks a level's bot.`);
    return at(`Its yardstick "${path}"`, () => thawed(bot, beside, loader));
  };
}
