import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';

export interface Program {
  /** The names that it may have on the PATH. */
  readonly names: readonly string[];
  /** The environment variable that gives its path instead. */
  readonly variable: string;
  readonly installLine: string;
}

function isExecutable(path: string) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function findProgram({ names, variable }: Program) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const given = process.env[variable];
  return (given ? [given] : names.flatMap((name) => folders.map((folder) => join(folder, name)))).find(isExecutable);
}

/** A suite that needs a program. Without it, the suite is skipped with the line that installs it; in CI it fails. */
export function describeWith(program: Program, title: string, suite: (path: string) => void) {
  const path = findProgram(program);
  const remedy = `${program.names[0]} was not found. Install it with \`${program.installLine}\`, or set ${program.variable} to its path.`;
  describe(`${title}`, () => {
    if (path) return suite(path);
    test(`needs ${program.names[0]}`, ({ skip }) => {
      expect(process.env.CI, `CI skips nothing. ${remedy}`).toBeFalsy();
      // Past the reporter, which hides the output of skipped tests.
      process.stderr.write(`Skipped "${title}": ${remedy}\n`);
      skip(remedy);
    });
  });
}
