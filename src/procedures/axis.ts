// A numeric parameter as a line from 0 to 1, on which tuning and calibration search.
import { InputError, unknownName } from '../base/errors.ts';
import { entryOf, type Entry } from '../match/batch.ts';
import type { BotIdentity } from '../match/record.ts';
import { statedLimits, withValues } from '../roster/odds.ts';
import { specOf } from '../roster/spec.ts';
import type { BotVersion, Entrant } from '../roster/types.ts';
import { describeParam, isNumberParam, type NumberParam, type Params } from '../sdk/params.ts';

/** `from` lies at 0 and `to` at 1. Either may be the larger. */
export interface Axis {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly integer: boolean;
  readonly log: boolean;
}

export function valueAt({ from, to, log }: Axis, place: number): number {
  return log ? from * (to / from) ** place : from + (to - from) * place;
}

export function placeOf({ from, to, log }: Axis, value: number): number {
  return log ? Math.log(value / from) / Math.log(to / from) : (value - from) / (to - from);
}

/** A value that the parameter takes, with no more digits than tell a thousandth of the axis apart. */
export function settingAt(axis: Axis, place: number): number {
  const { from, to, log, integer } = axis;
  if (place <= 0 || place >= 1) return place <= 0 ? from : to;
  const value = valueAt(axis, place);
  const span = log ? value * Math.abs(Math.log(to / from)) : Math.abs(to - from);
  const decimals = integer ? 0 : Math.min(100, Math.max(0, Math.ceil(3 - Math.log10(span))));
  return Math.min(Math.max(Number(value.toFixed(decimals)) + 0, Math.min(from, to)), Math.max(from, to));
}

/** The bot's parameters that are numbers and free to change. */
export function numberParamsOf({ version }: Entrant): Map<string, NumberParam> {
  return new Map(
    Object.entries(version.profile.params).flatMap(([name, spec]) =>
      isNumberParam(spec) && (spec.min ?? -Infinity) < (spec.max ?? Infinity) ? [[name, spec] as const] : [],
    ),
  );
}

export function numberParamOf(bot: Entrant, name: string): NumberParam {
  const { params } = bot.version.profile;
  if (!Object.hasOwn(params, name)) throw unknownName('parameter', name, Object.keys(params));
  const spec = numberParamsOf(bot).get(name);
  if (spec) return spec;
  throw new InputError(
    `The parameter "${name}" is ${describeParam(params[name])}, and only a range of numbers can be searched.`,
  );
}

/** What a bot without a numeric parameter is told. */
export const DECLARING_PARAMS =
  'A module declares one as `params: { weight: { default: 1, min: 0, max: 5 } }`, and a program in its manifest.';

/** The values that a spec must state to give the bot these parameters and limits. */
export function changedParams({
  params,
  limits,
  version,
}: Omit<BotIdentity, 'hash'> & { version: Pick<BotVersion, 'profile'> }): Params {
  const changed = Object.entries(params).filter(([name, value]) => value !== version.profile.params[name].default);
  return { ...Object.fromEntries(changed), ...statedLimits(limits) };
}

/** The bot that a search starts from. */
export interface Original {
  readonly bot: Entry;
  readonly name: string;
  /** With `given`, its spec. */
  readonly source: string;
  readonly given: Params;
}

export function originalOf(bot: Entrant): Original {
  return { bot: entryOf(bot), name: bot.version.name, source: bot.version.source, given: changedParams(bot) };
}

/** The original with other values for some parameters or limits, labelled by all that its spec states. */
export function variantOf({ bot, name, given }: Original, values: Params): Entry {
  const stated = { ...given, ...values };
  return { label: specOf(name, stated), ...withValues(bot, stated) };
}
