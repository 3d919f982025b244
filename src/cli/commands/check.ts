import type { Command } from 'commander';
import { checkBot, type CheckOptions, type CheckReport } from '../../authoring/check.ts';
import { checkGame, type GameReport } from '../../authoring/check-game.ts';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/numerals.ts';
import { printableLines } from '../../text/terminal.ts';
import { addExamples, addJsonFlags, addLimitFlags, addPoolFlags, addSeedFlag, type OutputFlags } from '../flags.ts';
import { EXIT, print, printJson, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';

function describeFiles(files: readonly string[]): string[] {
  const advice = 'List whatever else it loads under "files" in a manifest.';
  if (files.length === 0) return [`Its identity covers no file. ${advice}`];
  return [`Its identity covers ${counted(files.length, 'file')}. ${advice}`, ...files.map((file) => `  ${file}`)];
}

function render(report: CheckReport | GameReport): string {
  const { passed, findings } = report;
  const lines = findings.flatMap(({ pool, check, status, detail }, index) => [
    ...(pool === findings[index - 1]?.pool ? [] : [pool]),
    `  ${status.padEnd(8)}${check.padEnd(12)}${detail.replaceAll('\n', '\n    ')}`,
  ]);
  const name = 'bot' in report ? report.bot : report.game;
  const verdict =
    'ending' in report ? `The check of ${name} was interrupted.` : `${name} ${passed ? 'passed' : 'failed'}.`;
  const files = 'files' in report && report.files ? describeFiles(report.files) : [];
  return printableLines([...files, ...lines, verdict].join('\n'));
}

export default function check(command: Command): void {
  command.argument(
    '[bot]',
    'it plays against random in each game that it claims, or in the one given; without a bot, --game is checked',
  );
  addJsonFlags(command);
  addSeedFlag(command, '1');
  addPoolFlags(command);
  addLimitFlags(command);
  addExamples(
    command,
    'arena check greedy',
    'arena check greedy --game trigony --players 4',
    'arena check --game ./my-game.ts',
  );
  command.action(async (spec: string | undefined, flags: CheckOptions & OutputFlags) => {
    if (spec === undefined && flags.game === undefined)
      throw new InputError('Name a bot to check, or a game with --game.');
    const report =
      spec === undefined
        ? checkGame(flags)
        : await checkBot(spec, { ...flags, signal: interruptSignal(), onNews: warn });
    if (flags.json) printJson(report);
    else print(render(report));
    if (!report.passed) process.exitCode = 'ending' in report ? EXIT.interrupted : EXIT.failed;
  });
}
