import type { BotDescription, RatedVersion } from '../authoring/catalogue.ts';
import { describePool } from '../games/index.ts';
import { shortHash } from '../match/record.ts';
import { describeParam } from '../sdk/params.ts';
import { paragraph, columnsOf, renderTable, type Cell, type OutputFormat } from './table.ts';

function gamesOf({ games, anyGame }: BotDescription): string {
  return anyGame ? 'any game' : games.join(' and ');
}

function describeCommit({ commit, subject, dirty }: RatedVersion): string {
  return `${shortHash(commit ?? '')}${dirty ? ' and edits' : ''}: ${subject}`;
}

function versionRows({ name, hash, created, ratings }: RatedVersion): Cell[][] {
  const version = [`${name}@${shortHash(hash)}`, created.slice(0, 10)];
  if (ratings.length === 0) return [[...version, null, null, null, null]];
  return ratings.map((rating) => [...version, rating.bot, describePool(rating), Math.round(rating.elo), rating.games]);
}

/** CSV is one table: the stored versions, or the built-in bots while there are none. */
export function renderCatalogue(
  builtIn: readonly BotDescription[],
  stored: readonly RatedVersion[],
  format: OutputFormat,
): string {
  const builtInRows = builtIn.map((bot) => [bot.name, gamesOf(bot), bot.description]);
  const builtInTable = renderTable(columnsOf(['Built in', 'Plays', 'What it does']), builtInRows, format);
  if (stored.length === 0) return builtInTable;
  const texts = ['Stored version', 'Since', 'Entered as', 'Pool'];
  const columns = columnsOf([...texts, 'Elo', 'Games'], texts);
  const storedTable = renderTable(columns, stored.flatMap(versionRows), format);
  if (format === 'csv') return storedTable;
  const commits = stored.flatMap((bot) =>
    bot.commit === null ? [] : [[`${bot.name}@${shortHash(bot.hash)}`, describeCommit(bot)]],
  );
  const commitTable = commits.length > 0 ? [renderTable(columnsOf(['Stored version', 'Commit']), commits, format)] : [];
  return [builtInTable, storedTable, ...commitTable].join('\n\n');
}

/** Each bot with its parameters. */
export function renderProfiles(bots: readonly BotDescription[], format: OutputFormat): string {
  const columns = columnsOf(['Parameter', 'Default', 'Takes', 'Meaning']);
  const rowsOf = ({ params }: BotDescription): Cell[][] =>
    Object.entries(params).map(([name, spec]) => {
      const value = typeof spec.default === 'number' ? spec.default : `${spec.default}`;
      return [name, value, describeParam(spec), spec.description ?? null];
    });
  if (format === 'csv') {
    const rows = bots.flatMap((bot) => rowsOf(bot).map((row) => [bot.name, ...row]));
    return renderTable([{ title: 'Bot' }, ...columns], rows, format);
  }
  const sections = bots.flatMap((bot) => [
    paragraph(`${bot.name}@${shortHash(bot.hash)} plays ${gamesOf(bot)}. ${bot.description}`, format),
    rowsOf(bot).length === 0 ? 'It has no parameters.' : renderTable(columns, rowsOf(bot), format),
  ]);
  return sections.join('\n\n');
}
