// Checks the statistics against simulated players of known strength. Exits with 1 when a target is missed.
import { Argument, InvalidArgumentError, program } from 'commander';
import { renderTable, type Cell } from '../src/text/table.ts';
import { STUDIES } from './simulate/studies.ts';

function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(text);
}

await program
  .addArgument(new Argument('[studies...]').choices(Object.keys(STUDIES)).default(Object.keys(STUDIES)))
  .option('--seed <n>', 'the seed of all trials', positiveInteger, 1)
  .option('--trials <n>', "trials for each figure, in place of the study's own number", positiveInteger)
  .option('--seats <n>', 'only this many seats, in place of 2 and 4', positiveInteger)
  .action(async (names: string[], options: { seed: number; trials?: number; seats?: number }) => {
    for (const name of names) {
      const study = STUDIES[name];
      const trials = options.trials ?? study.trials;
      const rows: Cell[][] = [];
      for (const seats of options.seats ? [options.seats] : [2, 4]) {
        for await (const { cells, holds } of study.rows(seats, trials, options.seed)) {
          if (!holds) process.exitCode = 1;
          // The table comes at the end of a study, which may take many minutes.
          console.error([name, seats, ...cells].join(' '));
          rows.push([seats, ...cells, holds ? 'met' : 'MISSED']);
        }
      }
      const columns = ['Seats', ...study.titles, 'Target'].map((title) => ({ title, align: 'right' as const }));
      console.log(`${name}, ${trials} trials\n${renderTable(columns, rows, 'table')}\n`);
    }
  })
  .parseAsync();
