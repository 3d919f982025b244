import { execFileSync } from 'node:child_process';

export function git(folder: string, ...args: string[]) {
  const identity = [
    'user.name=Test',
    'user.email=test@example.com',
    'commit.gpgsign=false',
    'protocol.file.allow=always',
  ];
  return execFileSync('git', [...identity.flatMap((setting) => ['-c', setting]), ...args], {
    cwd: folder,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

/** Makes the folder a repository if it is none yet. */
export function commitAll(folder: string, message = 'Change the bot') {
  git(folder, 'init');
  git(folder, 'add', '--all');
  git(folder, 'commit', '--message', message);
  return git(folder, 'rev-parse', 'HEAD').trim();
}
