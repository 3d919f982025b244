import type { Standings } from '../procedures/league/standings.ts';
import { renderRatings } from './ratings.ts';
import { paragraph, withDetail, type OutputFormat } from './table.ts';

export function renderBroken({ broken }: Standings, format: OutputFormat): string[] {
  return broken.map(({ file, problem }) => withDetail(`Broken: ${file}`, problem, format));
}

/** CSV is the ratings alone. */
export function renderLeague(league: Standings, output: OutputFormat, details: boolean): string {
  const ratings = renderRatings(league.pools, { output, details });
  if (output === 'csv') return ratings;
  return [
    ratings || paragraph('No games yet: a league needs two bots that play.', output),
    ...renderBroken(league, output),
  ].join('\n\n');
}
