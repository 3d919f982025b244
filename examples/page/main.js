// You have seat 0, and the bot all others. Write opponents.js first, as with "arena bundle level1 level4 level7".
import { bots, createPlayer, describePosition } from './opponents.js';

const element = (id) => document.getElementById(id);
const seed = new URLSearchParams(location.search).get('seed');
let player;
let moves = [];
/** The length of `moves` before each of yours. */
let turns = [];

function show(isThinking, failure) {
  const { legal, scores, text } = describePosition({ moves });
  const standing = isThinking ? 'Thinking' : legal.length > 0 ? 'Your move' : 'The game is over';
  element('board').textContent = text;
  element('status').textContent = failure ?? `${standing}. Scores: ${scores.join(' to ')}`;
  element('moves').textContent = moves.join(' ');
  const buttons = (failure ? [] : legal).map((move) =>
    Object.assign(document.createElement('button'), { textContent: move, onclick: () => play(move) }),
  );
  element('legal').replaceChildren(...buttons);
  for (const control of document.querySelectorAll('button, select')) control.disabled = isThinking;
}

async function letBotMove() {
  show(true);
  try {
    player ??= await createPlayer({ bot: element('opponent').value, seed: seed === null ? undefined : Number(seed) });
    for (
      let now = describePosition({ moves });
      now.turn !== 0 && now.legal.length > 0;
      now = describePosition({ moves })
    ) {
      moves.push(await player.chooseMove(moves));
    }
    show(false);
  } catch (error) {
    show(false, `Undo your move, or start a new game. ${error?.message ?? error}`);
  }
}

function play(move) {
  turns.push(moves.length);
  moves.push(move);
  return letBotMove();
}

function restart() {
  [player, moves, turns] = [undefined, [], []];
  return letBotMove();
}

element('opponent').append(...bots.map((label) => new Option(label)));
element('opponent').onchange = element('restart').onclick = restart;
element('undo').onclick = () => {
  moves.length = turns.pop() ?? moves.length;
  return letBotMove();
};
await restart();
