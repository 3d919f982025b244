// A bot's own limits, which a spec states like parameters: `mcts:limit.nodes=100/400`.
import { InputError, unknownName } from '../base/errors.ts';
import { plainKey } from '../files/schema.ts';
import { CLOCK_FORM, formatClock, MAX_MS, parseClock, type OwnLimits } from '../match/limits.ts';
import { identityOf, type BotIdentity } from '../match/record.ts';
import { resolveParams, type NumberParam, type Params, type ParamValue } from '../sdk/params.ts';

const CLOCK = 'limit.clock';

/** The limits that are one number, and so can be searched. */
export const NUMBER_LIMITS: Readonly<Record<string, NumberParam & { readonly field: keyof OwnLimits }>> = {
  'limit.nodes': { field: 'nodes', default: 1, min: 1, max: Number.MAX_SAFE_INTEGER, integer: true, log: true },
  'limit.move-time': { field: 'timeMs', default: 1, min: 1, max: MAX_MS, integer: true, log: true },
};

/** The key as the manual spells it, if it names a limit. A parameter that the bot declares under that name wins. */
export function limitKeyOf(key: string, declared: object): string | undefined {
  if (Object.hasOwn(declared, key) || !/^limits?\./i.test(key)) return undefined;
  const keys = [...Object.keys(NUMBER_LIMITS), CLOCK];
  const known = keys.find((each) => plainKey(each) === plainKey(key));
  if (known === undefined) throw unknownName('limit', key, keys);
  return known;
}

function readLimit(key: string, value: ParamValue): OwnLimits {
  if (key !== CLOCK) {
    return { [NUMBER_LIMITS[key].field]: resolveParams({ [key]: NUMBER_LIMITS[key] }, { [key]: value })[key] };
  }
  const clock = parseClock(String(value));
  if (!clock) throw new InputError(`"${CLOCK}" must be ${CLOCK_FORM}, not "${value}".`);
  return clock;
}

/** The bot with other values for some of its parameters or limits. Only the limits are checked. */
export function withValues(bot: BotIdentity, values: Params): BotIdentity {
  const params = { ...bot.params };
  let { limits } = bot;
  for (const [key, value] of Object.entries(values)) {
    if (Object.hasOwn(params, key)) params[key] = value;
    else limits = { ...limits, ...readLimit(key, value) };
  }
  return identityOf({ hash: bot.hash, params, limits });
}

/** What a spec must state to give a bot these limits. */
export function statedLimits(limits: OwnLimits = {}): Params {
  const numbers = Object.entries(NUMBER_LIMITS).flatMap(([key, { field }]) =>
    limits[field] === undefined ? [] : [[key, limits[field]] as const],
  );
  return { ...Object.fromEntries(numbers), ...(limits.clockMs !== undefined && { [CLOCK]: formatClock(limits) }) };
}
