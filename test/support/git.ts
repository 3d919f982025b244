import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

export function git(folder: string, ...args: string[]) {
  const identity = [
    'user.name=Test',
    'user.email=test@example.com',
    'commit.gpgsign=false',
    'protocol.file.allow=always',
    'core.abbrev=no',
    'maintenance.auto=false',
  ];
  return execFileSync('git', [...identity.flatMap((setting) => ['-c', setting]), ...args], {
    cwd: folder,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

/** Makes the folder a repository if it is none yet. */
export function commitAll(folder: string, message = 'Change the bot') {
  if (!existsSync(join(folder, '.git'))) git(folder, 'init');
  git(folder, 'add', '--all');
  // It begins with "[branch hash]".
  return /(\w{40,})\]/.exec(git(folder, 'commit', '--message', message))![1];
}
