import { InputError } from '../errors.ts';
import { resolveParams, type ParamSpec } from '../sdk/params.ts';
import type { BotSpec } from './spec.ts';
import type { BotVersion, Entrant } from './types.ts';

export const MAX_ENTRANTS = 1000;

/** Free text may be a path, so a slash in it is no sweep. */
function sweptValues(text: string, spec: ParamSpec | undefined): string[] {
  const isFreeText = typeof spec?.default === 'string' && !('choices' in spec && spec.choices);
  return isFreeText ? [text] : text.split('/').map((value) => value.trim());
}

/** One entrant for each combination of the spec's values, as in `playouts=100/400`. */
export function entrantsOf(spec: BotSpec, version: BotVersion): Entrant[] {
  const { params: declared } = version.profile;
  const swept = new Set<string>();
  let combinations: Record<string, string>[] = [{}];
  for (const [key, text] of Object.entries(spec.params)) {
    const values = sweptValues(text, declared[key]);
    if (values.length > 1) swept.add(key);
    if (combinations.length * values.length > MAX_ENTRANTS) {
      throw new InputError(`The sweep gives more than ${MAX_ENTRANTS} bots.`);
    }
    combinations = combinations.flatMap((given) => values.map((value) => ({ ...given, [key]: value })));
  }
  const base = spec.label ?? (spec.version === undefined ? version.name : `${version.name}@${spec.version}`);
  const shownKeys = spec.label === undefined ? Object.keys(spec.params) : [...swept];
  return combinations.map((given) => {
    const params = resolveParams(declared, given);
    const shown = shownKeys.map((key) => `${key}=${params[key]}`).join(',');
    return { label: shown === '' ? base : `${base}:${shown}`, hash: version.code.hash, params, version };
  });
}

/** The second of two bots with one label becomes "label#2". */
export function withDistinctLabels<T extends { readonly label: string }>(bots: readonly T[]): T[] {
  const wanted = new Set(bots.map(({ label }) => label));
  const taken = new Set<string>();
  return bots.map((bot) => {
    let { label } = bot;
    for (let copy = 2; taken.has(label) || (label !== bot.label && wanted.has(label)); copy++) {
      label = `${bot.label}#${copy}`;
    }
    taken.add(label);
    return { ...bot, label };
  });
}
