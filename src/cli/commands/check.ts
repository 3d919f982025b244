import type { Command } from 'commander';
import { checkBot, type CheckOptions, type CheckReport } from '../../lab/check.ts';
import { printableLines } from '../../report/terminal.ts';
import { addExamples, addJsonFlags, addLimitFlags, addPoolFlags, addSeedFlag, type OutputFlags } from '../flags.ts';
import { EXIT, print, printJson } from '../output.ts';
import { interruptSignal } from '../playing.ts';

function render({ bot, passed, ending, findings }: CheckReport): string {
  const lines = findings.flatMap(({ pool, check, status, detail }, index) => [
    ...(pool === findings[index - 1]?.pool ? [] : [pool]),
    `  ${status.padEnd(8)}${check.padEnd(12)}${detail.replaceAll('\n', '\n    ')}`,
  ]);
  const verdict = ending ? `The check of ${bot} was interrupted.` : `${bot} ${passed ? 'passed' : 'failed'}.`;
  return printableLines([...lines, verdict].join('\n'));
}

export default function check(command: Command): void {
  command.argument('<bot>', 'it plays against random in each game that it claims, or in the one given');
  addJsonFlags(command);
  addSeedFlag(command, '1');
  addPoolFlags(command);
  addLimitFlags(command);
  addExamples(command, 'arena check greedy', 'arena check greedy --game trigony --players 4');
  command.action(async (spec: string, flags: CheckOptions & OutputFlags) => {
    const report = await checkBot(spec, { ...flags, signal: interruptSignal() });
    if (flags.json) printJson(report);
    else print(render(report));
    if (!report.passed) process.exitCode = report.ending ? EXIT.interrupted : EXIT.failed;
  });
}
