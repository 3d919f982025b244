// Small sums, and numbers in sentences, for the terminal and the browser alike.

/** Such as "12,000". toLocaleString would spend 15 ms on loading its tables. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** Such as "1 game" or "12,000 games". */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Such as "a, b and 3 more". */
export function firstFew(items: readonly (string | number)[], most: number): string {
  return items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}

export function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** Never "-0". */
export function decimal(value: number, decimals: number): string {
  return value.toFixed(decimals).replace(/^-(?=[0.]+$)/, '');
}

export function signed(value: number, decimals: number): string {
  const text = decimal(value, decimals);
  return Number(text) > 0 ? `+${text}` : text;
}

export function percent(share: number): string {
  return `${decimal(100 * share, 1)}%`;
}

/** An interval, rounded outwards to whole Elo points. */
export function interval({ low, high }: { readonly low: number; readonly high: number }): string {
  return `${Math.floor(low)} to ${Math.ceil(high)}`;
}

/** Such as "30-24", or "-3, 2" where a dash could be read as a sign. */
export function joinScores(scores: readonly number[]): string {
  return scores.join(scores.some((score) => score < 0) ? ', ' : '-');
}

/** Every number that a user types is read here, such as "1000", "1_000" or "1e3". NaN for anything else. */
export function readNumber(text: string): number {
  return text.trim() === '' ? NaN : Number(text.replaceAll('_', ''));
}

/** Splits "2/3/4" or "2, 3, 4". The comma of "1,000" splits nothing. */
export function splitChoices(text: string): string[] {
  return text.split(/[/;]|,(?!\d{3}\b)/).map((part) => part.trim());
}

/** Reads "40%", "40" or "0.4" as 0.4. Undefined for anything else. */
export function parseShare(text: string): number | undefined {
  const value = readNumber(text.replace(/%\s*$/, ''));
  const share = value / (text.includes('%') || value > 1 ? 100 : 1);
  return share >= 0 && share <= 1 ? share : undefined;
}

const BYTE_UNITS = ['MB', 'GB', 'TB'];

/** To two digits. */
export function describeBytes(bytes: number): string {
  const unit = Math.max(
    0,
    BYTE_UNITS.findLastIndex((_, above) => bytes >= 1024 ** (above + 2)),
  );
  return `${Number((bytes / 1024 ** (unit + 2)).toPrecision(2)).toLocaleString('en')} ${BYTE_UNITS[unit]}`;
}

export function formatDuration(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 120 ? `${minutes} min` : `${(minutes / 60).toFixed(1)} h`;
}

export function commonDivisor(one: number, other: number): number {
  return other === 0 ? one : commonDivisor(other, one % other);
}
