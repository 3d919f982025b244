import { renderForfeits } from '../forfeits.ts';
import { printableLines } from '../terminal.ts';
import { describeFailures, type ReportedCheck, type SuiteReport } from './text.ts';

/** XML cannot hold control characters even as references, so they are spelled out. */
function escaped(text: string): string {
  return printableLines(text)
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function element(name: string, attributes: Readonly<Record<string, string | number>>, content = ''): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(String(value))}"`);
  return `<${name}${pairs.join('')}>${content}</${name}>`;
}

function testCase(check: ReportedCheck): string {
  const { name, kind, bot, verdict, summary, seconds } = check;
  const content = {
    pass: element('system-out', {}, escaped(summary)),
    fail: element('failure', { message: summary, type: kind }, escaped(describeFailures(check).join('\n\n'))),
    inconclusive: element('skipped', { message: `Inconclusive. ${summary}` }),
  }[verdict];
  const forfeits =
    check.forfeits === 0 ? '' : element('system-err', {}, escaped(renderForfeits(check.forfeitsByBot).join('\n\n')));
  return `${element('testcase', { name, classname: bot, time: seconds }, content + forfeits)}\n`;
}

/** JUnit has no inconclusive test, so such a check is a skipped one. */
export function renderJunit({ suite, checks }: SuiteReport): string {
  const count = (verdict: string): number => checks.filter((check) => check.verdict === verdict).length;
  const time = checks.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3);
  const totals = { name: suite, tests: checks.length, failures: count('fail'), errors: 0, time };
  const body = element(
    'testsuite',
    { ...totals, skipped: count('inconclusive') },
    `\n${checks.map(testCase).join('')}`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', totals, `\n${body}\n`)}\n`;
}
