import { existsSync, readFileSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { globSync } from 'tinyglobby';
import { InputError } from '../base/errors.ts';
import { writeFiles } from '../files/output.ts';
import { packagePath } from '../files/package.ts';
import { GAME_NAME } from '../games/from-definition.ts';
import { GAME_NAMES } from '../games/index.ts';

/** The languages of programs, each with what its build or its runs leave in the folder. */
const MADE_FILES = { python: '__pycache__', cpp: 'bot', rust: 'target' } as const;
type Language = keyof typeof MADE_FILES;
export type Kind = 'bot' | 'game' | Language;
export const KINDS = ['bot', 'game', ...Object.keys(MADE_FILES)] as readonly Kind[];

const MANIFEST = 'bot.yaml';

interface Draft {
  /** The file or folder that must not exist yet. */
  readonly root: string;
  /** The file that names the bot or game. */
  readonly path: string;
  /** By path. */
  readonly texts: ReadonlyMap<string, string>;
}

const example = (file: string): string => readFileSync(packagePath(`examples/${file}`), 'utf8');

function moduleSource(kind: Kind, name: string, game?: string): string {
  if (kind === 'bot') {
    const claim = game === undefined ? '' : `\n  games: ['${game}'],`;
    return example('starter.ts').replace("'starter',", () => `${JSON.stringify(name)},${claim}`);
  }
  if (!GAME_NAME.test(name) || GAME_NAMES.some((known) => known === name.toLowerCase())) {
    throw new InputError(
      `"${name}" cannot name a new game. Use letters, digits, - and _, and no built-in game's name.`,
    );
  }
  return example('take-away.ts').replace("'take-away'", `'${name}'`);
}

function moduleDraft(kind: Kind, name: string, game?: string): Draft {
  if (/\.[cm]?js$/.test(name))
    throw new InputError(`The new ${kind} is TypeScript: leave the extension out, or use .ts.`);
  const path = name.endsWith('.ts') ? name : `${name}.ts`;
  if (/(^|[\\/])\s*\.ts$/.test(path)) throw new InputError(`Give the ${kind} a name, as in "arena new my-${kind}".`);
  return { root: path, path, texts: new Map([[path, moduleSource(kind, parse(path).name, game)]]) };
}

function programDraft(language: Language, folder: string, game?: string): Draft {
  const name = basename(folder).trim();
  if (name === '' || /\.(py|cpp|rs|ya?ml)$/i.test(name)) {
    throw new InputError(`A new program gets a folder. Name that, as in "arena new my-bot --as ${language}".`);
  }
  const template = `programs/${language}`;
  const ignore = [MADE_FILES[language]];
  const files = globSync('**', { cwd: packagePath(`examples/${template}`), ignore });
  const texts = new Map(files.map((file) => [join(folder, file), example(`${template}/${file}`)]));
  const path = join(folder, MANIFEST);
  const head = `name: ${JSON.stringify(name)}${game === undefined ? '' : `\ngames: [${game}]`}`;
  texts.set(
    path,
    example(`${template}/${MANIFEST}`).replace(/^name: .*/, () => head),
  );
  texts.set(join(folder, '.gitignore'), `${MADE_FILES[language]}\n`);
  return { root: folder, path, texts };
}

/** Writes a working bot or game to "NAME.ts", or a program to a folder, and returns its spec. Never overwrites. */
export async function scaffold(kind: Kind, name: string, game?: string): Promise<string> {
  const { root, path, texts } =
    kind === 'bot' || kind === 'game' ? moduleDraft(kind, name, game) : programDraft(kind, name, game);
  if (existsSync(root)) throw new InputError(`"${root}" exists already. Choose another name.`);
  await writeFiles(texts);
  return path;
}
