import { InputError } from '../base/errors.ts';
import type { Params } from '../sdk/params.ts';

/** `SOURCE[@VERSION][:key=value,...]` or `exec:COMMAND`, taken apart. */
export interface BotSpec {
  readonly kind: 'name' | 'module' | 'manifest' | 'command';
  readonly source: string;
  readonly version?: string;
  /** The value of `name=`. */
  readonly label?: string;
  readonly params: Readonly<Record<string, string>>;
}

// A path may hold ":" and "@" itself, so it is recognised by its extension.
const PATH_SPEC = /^((?:(?!:\s*[\w.-]+\s*=).)*?\.(?:[cm]?[jt]s|[jt]sx|(ya?ml|json)))(?:@([^:/][^:]*))?(?::(.*))?$/is;
const NAME_SPEC = /^([^@:]+)(?:@([^:]+))?(?::(.*))?$/s;

function parseParams(text = ''): Pick<BotSpec, 'label' | 'params'> {
  const pairs = new Map<string, string>();
  // A comma that no "key=" follows belongs to the value, as in a label.
  for (const pair of text.replace(/,\s*$/, '').split(/,(?=\s*[\w.-]+\s*=)/)) {
    if (pair.trim() === '') continue;
    const [, key, value] = /^\s*([^=]*?)\s*=\s*(.*?)\s*$/s.exec(pair) ?? [];
    if (!key || !value) throw new InputError(`Write parameters as key=value, not "${pair}".`);
    if (pairs.has(key)) throw new InputError(`The parameter "${key}" is given twice.`);
    pairs.set(key, value);
  }
  const { name: label, ...params } = Object.fromEntries(pairs);
  return { label, params };
}

export function specOf(source: string, params: Params): string {
  const pairs = Object.entries(params).map(([name, value]) => `${name}=${value}`);
  return pairs.length === 0 ? source : `${source}:${pairs.join(',')}`;
}

export function parseSpec(text: string): BotSpec {
  const spec = text.trim();
  if (/^exec:/i.test(spec)) return { kind: 'command', source: spec.slice('exec:'.length).trim(), params: {} };
  const path = PATH_SPEC.exec(spec);
  if (path)
    return { kind: path[2] ? 'manifest' : 'module', source: path[1], version: path[3], ...parseParams(path[4]) };
  const name = NAME_SPEC.exec(spec);
  if (!name) throw new InputError('Write a bot as SOURCE[@VERSION][:key=value,...] or exec:COMMAND.');
  return { kind: 'name', source: name[1].trim(), version: name[2], ...parseParams(name[3]) };
}
