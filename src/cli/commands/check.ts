import { checkBot, type CheckOptions, type CheckReport } from '../../authoring/check.ts';
import { checkGame, type GameReport } from '../../authoring/check-game.ts';
import { at, InputError } from '../../base/errors.ts';
import { counted } from '../../base/numerals.ts';
import { START_OPTIONS } from '../../options/table.ts';
import { expandSpec } from '../../roster/resolve.ts';
import { inColumns } from '../../text/columns.ts';
import { printableLines } from '../../text/terminal.ts';
import { defineCommand } from '../define.ts';
import { JSON_FLAGS, LIMIT_FLAGS, POOL_FLAGS } from '../flags.ts';
import { EXIT, print, printResult, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';

/** Of the status and the check's name, so that the reports of several bots line up. */
const LEAST_WIDTHS = [7, 11];

function describeFiles(files: readonly string[]): string[] {
  const advice = 'List whatever else it loads under "files" in a manifest.';
  if (files.length === 0) return [`Its identity covers no file. ${advice}`];
  return [`Its identity covers ${counted(files.length, 'file')}. ${advice}`, ...files.map((file) => `  ${file}`)];
}

function render(report: CheckReport | GameReport): string {
  const { passed, findings } = report;
  const details = findings.map(({ detail }) => printableLines(detail).split('\n'));
  const rows = inColumns(
    findings.map(({ status, check }, index) => [status, check, details[index][0]]),
    { gap: 1, leastWidths: LEAST_WIDTHS },
  );
  const lines = findings.flatMap(({ pool }, index) => [
    ...(pool === findings[index - 1]?.pool ? [] : [pool]),
    `  ${rows[index]}`,
    ...details[index].slice(1).map((line) => `    ${line}`),
  ]);
  const name = 'bot' in report ? report.bot : report.game;
  const verdict =
    'ending' in report ? `The check of ${name} was interrupted.` : `${name} ${passed ? 'passed' : 'failed'}.`;
  const files = 'files' in report && report.files ? describeFiles(report.files) : [];
  return printableLines([...files, ...lines, verdict].join('\n'));
}

/** A bot that does not load fails its check, and the others are still checked. */
async function checkSeveral(
  specs: readonly string[],
  options: CheckOptions & { readonly json?: boolean },
): Promise<void> {
  const reports: CheckReport[] = [];
  for (const spec of specs) {
    if (options.signal?.aborted) break;
    const report = await checkBot(spec, options).catch((error: unknown): CheckReport => {
      if (!(error instanceof InputError && error.option?.startsWith('bots.'))) throw error;
      return {
        bot: spec,
        passed: false,
        findings: [{ pool: spec, check: 'loads', status: 'failed', detail: error.message }],
      };
    });
    reports.push(report);
    if (!options.json) print(`${render(report)}\n`);
  }
  const passed = reports.filter((report) => report.passed).length;
  const summary = `${passed} of ${counted(specs.length, 'bot')} passed.`;
  printResult(options, { passed: passed === specs.length, reports }, () => summary);
  if (passed < specs.length) process.exitCode = options.signal?.aborted ? EXIT.interrupted : EXIT.failed;
}

export default defineCommand({
  argument: [
    '[bots...]',
    'each plays against random in each game that it claims, or in the one given; without a bot, --game is checked',
  ],
  flags: { ...JSON_FLAGS, seed: { ...START_OPTIONS.seed, usual: 1 }, ...POOL_FLAGS, ...LIMIT_FLAGS },
  examples: ['arena check greedy', 'arena check greedy --game trigony --players 4', 'arena check --game ./my-game.ts'],
  async action(flags, given: string[]) {
    if (given.length === 0 && flags.game === undefined)
      throw new InputError('Name a bot to check, or a game with --game.');
    const specs = (await Promise.all(given.map((spec) => at(spec, () => expandSpec(spec))))).flat();
    const options = given.length === 0 ? undefined : { ...flags, signal: interruptSignal(), onNews: warn };
    if (options && (specs.length > 1 || specs[0] !== given[0])) return checkSeveral(specs, options);
    const report = options ? await checkBot(specs[0], options) : checkGame(flags);
    printResult(flags, report, () => render(report));
    if (!report.passed) process.exitCode = 'ending' in report ? EXIT.interrupted : EXIT.failed;
  },
});
