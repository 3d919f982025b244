/** A bot's name as the arena prints it, `BASE[@VERSION][:PARAMS][#COPY][ [CONDITIONS]]`, taken apart. */
export interface BotName {
  /** The name that the bot declares, or the one that `name=` gave it. */
  readonly base: string;
  /** The start of a hash or a commit. */
  readonly version?: string;
  /** Such as "depth=3,width=2". */
  readonly params?: string;
  /** The number of a further entry of one bot, or of a tuning's trial, as in "7+". */
  readonly copy?: string;
  /** The limits of its run, such as "1000 nodes". */
  readonly conditions?: string;
}

const NAME =
  /^(?<base>.*?)(?:@(?<version>[^@:#[\]]+?))?(?::(?<params>[\w.-]+=.*?))?(?:#(?<copy>\d+[+-]?))?(?: \[(?<conditions>[^[\]]+)\])?$/s;

/** Any text is a name, and `formatName` gives it back. */
export function parseName(text: string): BotName {
  return NAME.exec(text)!.groups as unknown as BotName;
}

export function formatName({ base, version, params, copy, conditions }: BotName): string {
  const parts = [
    base,
    version && `@${version}`,
    params && `:${params}`,
    copy && `#${copy}`,
    conditions && ` [${conditions}]`,
  ];
  return parts.join('');
}

export interface Labelled {
  readonly label: string;
  readonly hash: string;
  /** The name that its bot declares, where that is known. */
  readonly name?: string;
}

/** The parts of a label without its version. An "@" that names no version, as in "ann@home", is part of the base. */
export function versionless({ label, hash, name }: Labelled): BotName {
  const { base, version, ...rest } = parseName(label);
  const isVersion = version === undefined || base === name || hash.slice(0, 8) === version;
  return { ...rest, base: isVersion ? base : formatName({ base, version }) };
}

/** Whether a table has added to the name, to tell two bots apart. */
export function isToldApart(text: string): boolean {
  const { version, copy, conditions } = parseName(text);
  return (version ?? copy ?? conditions) !== undefined;
}
