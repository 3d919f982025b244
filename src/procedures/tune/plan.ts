import { forOption, InputError } from '../../base/errors.ts';
import type { Entrant } from '../../roster/types.ts';
import type { NumberParam } from '../../sdk/params.ts';
import type { SprtSettings } from '../../stats/sprt.ts';
import type { SpsaSettings } from '../../stats/spsa.ts';
import { DECLARING_PARAMS, numberParamOf, numberParamsOf, type Axis, type Original } from '../axis.ts';

/** A missing bound lies this many times the starting value away: a difference, or on a log scale a factor. */
const REACH = { linear: 2, log: 16 };

export interface TuningPlan extends Original {
  readonly axes: readonly Axis[];
  readonly spsa: SpsaSettings;
  readonly test: { readonly games: number; readonly sprt: SprtSettings };
}

/** The value of each axis after this many games. */
export interface PathPoint {
  readonly games: number;
  readonly values: readonly number[];
}

function axisOf(name: string, { min, max, integer = false, log = false }: NumberParam, start: number): Axis {
  const reach = REACH.linear * (Math.abs(start) || 0.5);
  const from = min ?? start - reach;
  const to = max ?? (log ? start * REACH.log : start + reach);
  return integer ? { name, from: Math.ceil(from), to: Math.floor(to), integer, log } : { name, from, to, integer, log };
}

/** The named parameters, or all numeric ones. */
export function axesOf(bot: Entrant, names: readonly string[] | undefined): Axis[] {
  const paramOf = (name: string): NumberParam => forOption('params', () => numberParamOf(bot, name));
  const axes = [...new Set(names ?? numberParamsOf(bot).keys())]
    .map((name) => axisOf(name, paramOf(name), bot.params[name] as number))
    .filter(({ from, to }) => from < to);
  if (axes.length > 0) return axes;
  throw new InputError(`"${bot.label}" has nothing to tune: no parameter is a range of numbers. ${DECLARING_PARAMS}`);
}
