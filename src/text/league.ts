import { poolKey } from '../games/index.ts';
import type { LeaguePlan, Standings } from '../procedures/league/standings.ts';
import { planOf, type Totals } from '../procedures/steps.ts';
import type { Presentation } from './presentation.ts';
import { renderRatings } from './ratings.ts';
import { paragraph, withDetail, type OutputFormat } from './table.ts';

function renderBroken({ broken }: Standings, format: OutputFormat): string[] {
  return broken.map(({ file, problem }) => withDetail(`Broken: ${file}`, problem, format));
}

/** CSV is the ratings alone. */
function renderLeague(league: Standings, output: OutputFormat, details = false): string {
  const ratings = renderRatings(league.pools, { output, details });
  if (output === 'csv') return ratings;
  return [
    ratings || paragraph('No games yet: a league needs two bots that play.', output),
    ...renderBroken(league, output),
  ].join('\n\n');
}

export const LEAGUE_PRESENTATION: Presentation<Standings & Totals> = {
  title: 'league',
  render: renderLeague,
  remarks: (league, { output }) => (output === 'csv' ? renderBroken(league, 'table') : []),
  outcomeOf(db, run) {
    const { length } = planOf<LeaguePlan>(db, run).broken;
    return length > 0 ? { word: `${length} broken`, tone: 'fail' } : undefined;
  },
  subjectOf: (db, run) => planOf<LeaguePlan>(db, run).path + poolKey(run.config),
};
