import { spawnSync } from 'node:child_process';
import { attempt, didYouMean, InputError } from '../../base/errors.ts';

/** What git sets for a hook or an alias: they name that command's repository, index and reading of paths. */
const OF_ANOTHER_COMMAND =
  /^GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|INDEX_FILE|PREFIX|QUARANTINE_PATH|\w*OBJECT_DIRECTOR\w+|\w+_PATHSPECS)$/;

/** This process's variables, for a child that may run git. */
export function withoutGitContext(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_ANOTHER_COMMAND.test(name)));
}

const SETTINGS = ['core.splitIndex=false', 'i18n.logOutputEncoding=UTF-8'];

export function git(folder: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): string {
  const { error, status, stdout, stderr } = spawnSync(
    'git',
    ['-C', folder, '--no-optional-locks', ...SETTINGS.flatMap((setting) => ['-c', setting]), ...args],
    { encoding: 'utf8', env: { ...withoutGitContext(), ...env }, maxBuffer: Infinity, windowsHide: true },
  );
  if (error) throw new InputError(`A revision needs git, which does not start: ${error.message}.`);
  if (status !== 0) throw new InputError(`git: ${stderr.trim().replace(/^fatal: /, '')}`);
  return stdout.replace(/\n$/, '');
}

/** Undefined where there is no git, no repository or no answer. */
export function gitIfAny(folder: string, args: readonly string[]): string | undefined {
  return attempt(() => git(folder, args));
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

export function commitOf(root: string, revision: string): string {
  try {
    return git(root, ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`]);
  } catch {
    const names = git(root, ['for-each-ref', '--format=%(refname:short)']).split('\n');
    const hint = isShallow(root)
      ? ' The clone is shallow: fetch more history.'
      : didYouMean(revision, ['HEAD', ...names]);
    throw new InputError(`Unknown revision "${revision}" in the git repository ${root}.${hint}`);
  }
}
