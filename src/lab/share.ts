/** Reads "40%", "40" or "0.4" as 0.4. Undefined for anything else. */
export function parseShare(text: string): number | undefined {
  const [, digits, percentSign] = /^\s*(\d*\.?\d+)\s*(%?)\s*$/.exec(text) ?? [];
  const share = Number(digits) / (percentSign || Number(digits) > 1 ? 100 : 1);
  return share <= 1 ? share : undefined;
}
