export type Verdict = 'pass' | 'fail' | 'inconclusive';

export function worstVerdict(parts: readonly { readonly verdict: Verdict }[]): Verdict {
  return (['fail', 'inconclusive'] as const).find((bad) => parts.some(({ verdict }) => verdict === bad)) ?? 'pass';
}
