import { InputError } from '../base/errors.ts';
import type { BotIdentity } from '../match/record.ts';
import { resolveParams, type ParamSpec } from '../sdk/params.ts';
import { formatName, parseName } from './names.ts';
import { limitKeyOf, statedLimits, withValues } from './odds.ts';
import type { BotSpec } from './spec.ts';
import type { BotVersion, Entrant } from './types.ts';

export const MAX_ENTRANTS = 1000;

/** Free text may be a path, so a slash in it is no sweep. */
function sweptValues(text: string, spec: ParamSpec | undefined): string[] {
  const isFreeText = typeof spec?.default === 'string' && !('choices' in spec && spec.choices);
  return isFreeText ? [text] : text.split('/').map((value) => value.trim());
}

/** One entrant for each combination of the spec's values, as in `playouts=100/400`, which are laid over `usual`. */
export function entrantsOf(
  spec: BotSpec,
  version: BotVersion,
  name = version.name,
  usual?: Omit<BotIdentity, 'hash'>,
): Entrant[] {
  const { params: declared } = version.profile;
  const swept = new Set<string>();
  let combinations: Record<string, string>[] = [{}];
  const limitKeys = new Set<string>();
  for (const [written, text] of Object.entries(spec.params)) {
    const limitKey = limitKeyOf(written, declared);
    const key = limitKey ?? written;
    if (limitKeys.has(key)) throw new InputError(`The limit "${key}" is given twice.`);
    if (limitKey !== undefined) limitKeys.add(key);
    const values = sweptValues(text, declared[key]);
    if (values.length > 1) swept.add(key);
    if (combinations.length * values.length > MAX_ENTRANTS) {
      throw new InputError(`The sweep gives more than ${MAX_ENTRANTS} bots.`);
    }
    combinations = combinations.flatMap((given) => values.map((value) => ({ ...given, [key]: value })));
  }
  const base = spec.label ?? name;
  const shownKeys = spec.label === undefined ? Object.keys(combinations[0]) : [...swept];
  return combinations.map((given) => {
    const [limits, params] = [true, false].map((isLimit) =>
      Object.fromEntries(Object.entries(given).filter(([key]) => limitKeys.has(key) === isLimit)),
    );
    const resolved = resolveParams(declared, { ...usual?.params, ...params });
    const bot = withValues({ hash: version.code.hash, params: resolved, limits: usual?.limits }, limits);
    const values = { ...statedLimits(bot.limits), ...bot.params };
    const shown = shownKeys.map((key) => `${key}=${values[key]}`).join(',');
    return { label: formatName({ base, params: shown }), ...bot, version };
  });
}

/** The second of two bots with one label becomes "label#2". */
export function withDistinctLabels<T extends { readonly label: string }>(bots: readonly T[]): T[] {
  const wanted = new Set(bots.map(({ label }) => label));
  const taken = new Set<string>();
  return bots.map((bot) => {
    let { label } = bot;
    for (let copy = 2; taken.has(label) || (label !== bot.label && wanted.has(label)); copy++) {
      label = formatName({ ...parseName(bot.label), copy: String(copy) });
    }
    taken.add(label);
    return { ...bot, label };
  });
}

/** The entries of a run whose steps play these bots. */
export function eachOnce(bots: readonly Entrant[]): Entrant[] {
  return withDistinctLabels([...new Map(bots.map((bot) => [bot.label + bot.hash, bot])).values()]);
}

export function withHash(bot: Entrant, hash: string): Entrant {
  return { ...bot, hash, version: { ...bot.version, code: { ...bot.version.code, hash } } };
}
