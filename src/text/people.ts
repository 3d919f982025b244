import { counted, interval, percent } from '../base/numerals.ts';
import { describePool } from '../games/index.ts';
import type { LadderPoolRatings, LadderRatings } from '../records/ladder-ratings.ts';
import type { People } from '../records/people-summary.ts';
import { describeElo } from './ratings.ts';
import { columnsOf, csvOf, paragraph, renderTable, type OutputFormat } from './table.ts';

/** More are listed only with --details. */
const MOST_PEOPLE = 20;
const RATING_COLUMNS = columnsOf(
  ['Name', 'Kind', 'Elo', '95% interval', 'Games', 'Wins', 'Draws', 'Losses'],
  ['Name', 'Kind'],
);
const LEVEL_COLUMNS = columnsOf(
  ['Level', 'Games', 'Abandoned', 'Score', '95% interval', 'Suits', '95% interval'],
  ['Level'],
);
const STEP_COLUMNS = columnsOf(
  ['Step up to', 'Calibrated', 'Against people', '95% interval', 'Verdict'],
  ['Step up to', 'Verdict'],
);

function renderPeople({ count, games, median, levels, advice }: People, format: OutputFormat): string[] {
  const rows = levels.map((level) => {
    const score = [percent(level.score), `${percent(level.scoreLow)} to ${percent(level.scoreHigh)}`];
    return [level.name, level.games, level.abandoned, ...score, level.suits, `${level.suitsLow} to ${level.suitsHigh}`];
  });
  const steps = levels.flatMap(({ name, step }) =>
    step ? [[name, step.calibrated, Math.round(step.value), interval(step), step.verdict]] : [],
  );
  const summary =
    `${count === 1 ? '1 person' : `${count.toLocaleString('en')} people`} finished ${counted(games, 'game')} against the levels. Their median is ${Math.round(median.value)} Elo ` +
    `(95% interval ${interval(median)}). A score is what all of them would take from that level, whether they played it or not.`;
  return [
    paragraph(summary, format),
    renderTable(LEVEL_COLUMNS, rows, format),
    ...(steps.length > 0 ? [renderTable(STEP_COLUMNS, steps, format)] : []),
    ...advice.map((sentence) => paragraph(sentence, format)),
  ];
}

function renderPool(pool: LadderPoolRatings, format: OutputFormat, details: boolean): string[] {
  const { ratings, people, notices } = pool;
  const listsPeople = details || (people?.count ?? 0) <= MOST_PEOPLE;
  const rows = ratings
    .filter(({ kind }) => listsPeople || kind !== 'person')
    .map((each) => [each.bot, each.kind, ...describeElo(each), each.games, each.wins, each.draws, each.losses]);
  return [
    (format === 'markdown' ? '## ' : '') + paragraph(`${describePool(pool)}, on the ladder's scale`, format),
    renderTable(RATING_COLUMNS, rows, format),
    ...[...notices, ...(listsPeople ? [] : ['--details lists each person too.'])].map((text) =>
      paragraph(text, format),
    ),
    ...(people ? renderPeople(people, format) : []),
  ];
}

/** CSV has a row for every level, bot and person. */
export function renderLadderRatings({ pools }: LadderRatings, format: OutputFormat, details: boolean): string {
  if (format !== 'csv') return pools.flatMap((pool) => renderPool(pool, format, details)).join('\n\n');
  const rows = pools.flatMap((pool) => pool.ratings.map((rating) => ({ ...rating, pool: describePool(pool) })));
  return csvOf(['pool', 'bot', 'kind', 'elo', 'low', 'high', 'games', 'wins', 'draws', 'losses'], rows);
}
