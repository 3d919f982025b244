import { spawnSync } from 'node:child_process';
import { InputError } from '../../base/errors.ts';

/** A git hook sets these for its own repository and folder. */
const HOOK_VARIABLES = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

export function git(folder: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): string {
  const { error, status, stdout, stderr } = spawnSync(
    'git',
    ['-C', folder, '--no-optional-locks', '-c', 'core.splitIndex=false', ...args],
    {
      encoding: 'utf8',
      env: { ...process.env, ...HOOK_VARIABLES, ...env },
      maxBuffer: Infinity,
      windowsHide: true,
    },
  );
  if (error) throw new InputError(`A revision needs git, which does not start: ${error.message}.`);
  if (status !== 0) throw new InputError(`git: ${stderr.trim().replace(/^fatal: /, '')}`);
  return stdout.replace(/\n$/, '');
}

/** Undefined where there is no git, no repository or no answer. */
export function gitIfAny(folder: string, args: readonly string[]): string | undefined {
  try {
    return git(folder, args);
  } catch {
    return undefined;
  }
}

/** Of what git prints with -z. */
export function entriesIn(output: string): string[] {
  return output.split('\0').slice(0, -1);
}

export function rootOf(folder: string): string | undefined {
  return gitIfAny(folder, ['rev-parse', '--show-toplevel']);
}

export function isShallow(root: string): boolean {
  return git(root, ['rev-parse', '--is-shallow-repository']) === 'true';
}
