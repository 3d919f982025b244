import { InputError, unknownName } from '../base/errors.ts';
import { readNumber } from '../base/numerals.ts';

export interface NumberParam {
  readonly default: number;
  readonly min?: number;
  readonly max?: number;
  /** Takes whole numbers only. */
  readonly integer?: boolean;
  /** Tuning and calibration move it by factors, not by steps. Needs a `min` above 0. */
  readonly log?: boolean;
  readonly description?: string;
}

export interface SwitchParam {
  readonly default: boolean;
  readonly description?: string;
}

export interface TextParam {
  readonly default: string;
  readonly choices?: readonly string[];
  readonly description?: string;
}

export type ParamSpec = NumberParam | SwitchParam | TextParam;
export type ParamSpecs = Readonly<Record<string, ParamSpec>>;
export type ParamValue = number | boolean | string;
export type Params = Readonly<Record<string, ParamValue>>;

type ValueOf<Spec> = Spec extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Spec extends { default: infer Default }
    ? Default extends number
      ? number
      : Default extends boolean
        ? boolean
        : string
    : never;

export type ParamsOf<Specs extends ParamSpecs> = { readonly [Name in keyof Specs]: ValueOf<Specs[Name]> };

export function isNumberParam(spec: ParamSpec): spec is NumberParam {
  return typeof spec.default === 'number';
}

/** Such as "a whole number from 1 to 9". */
export function describeParam(spec: ParamSpec): string {
  if (!isNumberParam(spec)) {
    if (typeof spec.default === 'boolean') return 'true or false';
    return 'choices' in spec && spec.choices ? `one of ${spec.choices.join(', ')}` : 'any text';
  }
  const kind = spec.integer ? 'a whole number' : 'a number';
  if (spec.min === undefined) return spec.max === undefined ? kind : `${kind} up to ${spec.max}`;
  return spec.max === undefined ? `${kind} of ${spec.min} or more` : `${kind} from ${spec.min} to ${spec.max}`;
}

export const SWITCH_WORDS = new Map([
  ...['true', '1', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', '0', 'no', 'off'].map((word) => [word, false] as const),
]);

function readValue(spec: ParamSpec, given: ParamValue): ParamValue | undefined {
  const text = String(given).trim();
  if (isNumberParam(spec)) {
    const value = readNumber(text);
    const fits = Number.isFinite(value) && value >= (spec.min ?? -Infinity) && value <= (spec.max ?? Infinity);
    return fits && (!spec.integer || Number.isInteger(value)) ? value : undefined;
  }
  if (typeof spec.default === 'boolean') return SWITCH_WORDS.get(text.toLowerCase());
  return 'choices' in spec && spec.choices && !spec.choices.includes(text) ? undefined : text;
}

/** Every parameter's value, sorted by name: the given ones, read and checked, and the defaults. */
export function resolveParams(specs: ParamSpecs, given: Params = {}): Params {
  const names = Object.keys(specs).toSorted();
  for (const name of Object.keys(given)) if (!names.includes(name)) throw unknownName('parameter', name, names);
  const values = names.map((name) => {
    const wanted = Object.hasOwn(given, name) ? given[name] : specs[name].default;
    const value = readValue(specs[name], wanted);
    if (value !== undefined) return [name, value];
    throw new InputError(`The parameter "${name}" must be ${describeParam(specs[name])}, not "${wanted}".`);
  });
  return Object.freeze(Object.fromEntries(values) as Params);
}

/** Checks declarations that come from plain JavaScript or a manifest. */
export function checkParamSpecs(specs: ParamSpecs): void {
  for (const [name, spec] of Object.entries(specs)) {
    if (name === 'name' || !/^[A-Za-z_][\w.-]*$/.test(name)) {
      throw new InputError(`"${name}" cannot name a parameter: use letters, digits and _, and not the word "name".`);
    }
    if (!['number', 'boolean', 'string'].includes(typeof (spec as ParamSpec | null)?.default)) {
      throw new InputError(`The parameter "${name}" needs a default, as in { default: 1, min: 0, max: 9 }.`);
    }
    if (isNumberParam(spec) && spec.log && (spec.min ?? 0) <= 0) {
      throw new InputError(`The parameter "${name}" is log-scaled, so it needs a min above 0.`);
    }
  }
  resolveParams(specs);
}
