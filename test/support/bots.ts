import { sandbox, type Sandbox } from './arena.ts';

/** A program that plays the first legal move, after `body` has had its say. */
export function program(box: Sandbox, body = '', top = '', file = 'bot.cjs') {
  box.write(
    file,
    `const fs = require('node:fs'); ${top}
     require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
       const request = JSON.parse(line);
       ${body}
       console.log(JSON.stringify({ move: request.legal[0] }));
     });`,
  );
  return `exec:node "${file}"`;
}

/** A shell program, which starts far sooner. It plays the first legal move, after `body` has had its say. */
export function shellProgram(box: Sandbox, { body = '', top = '', end = '', file = 'bot.sh' } = {}) {
  box.write(
    file,
    `${top}
while read -r line; do
  move=\${line#*'"legal":["'}; move=\${move%%'"'*}
  ${body}
  echo "{\\"move\\":\\"$move\\"}"
done
${end}
`,
  );
  return `exec:sh "${file}"`;
}

export async function hashOf(box: Sandbox, spec: string): Promise<string> {
  return (await box.json(['bots', spec])).bots[0].hash;
}

/** Writes a suite that compares a bot with its last commit, and returns its one check. */
export async function againstHead(box: Sandbox, bot: string, status: number) {
  const away = sandbox();
  const suite = away.write('suite.yaml', `bot: ${box.path(bot)}\nkind: strength\nrevision: HEAD\nmargin: 200`);
  return (await box.json(['regress', away.path(suite)], status)).checks[0];
}

/** Writes a bot that is greedy in this share of its moves. Bots that differ only in `mark` are equally strong. */
export function skilledBot(box: Sandbox, name: string, skill: number | string, mark: unknown = 0, top = '') {
  const greedy = 'return rng.shuffle(state.legalMoves()).reduce((a, b) => (state.gain(b) > state.gain(a) ? b : a));';
  const fields = `...{ name: '${name.split('/').at(-1)}', description: '${String(mark)}' },`;
  return box.bot(name, `if (rng.float() < ${skill}) ${greedy}`, { fields, top });
}
