// Prints boardgame.io's random games and MCTS iterations a second, on one core and with nothing stored.
process.env.NODE_ENV = 'production';
const assert = require('node:assert');
const { MCTSBot, RandomBot, Simulate } = require('boardgame.io/ai');
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = require('boardgame.io/internal');
const games = require('./games.cjs');
const input = require('./input.json');

const ITERATIONS = 200;
const game = ProcessGameConfig(games[input.game](input.board));
const { enumerate } = game.ai;
const emptyBoard = InitializeGame({ game, numPlayers: 2 });

function checkRules() {
  const reducer = CreateGameReducer({ game });
  for (const { moves, scores } of input.samples) {
    const play = (state, move) =>
      reducer(state, { type: 'MAKE_MOVE', payload: { type: 'play', args: [move], playerID: state.ctx.currentPlayer } });
    const { G, ctx } = moves.reduce(play, emptyBoard);
    assert.deepStrictEqual([G.scores, ctx.gameover !== undefined], [scores, true]);
  }
}

/** Calls a second, over three seconds after one to warm up. */
async function rateOf(action) {
  let rate = 0;
  for (const ms of [1000, 3000]) {
    const start = performance.now();
    let calls = 0;
    for (; performance.now() - start < ms; calls++) await action();
    rate = (1000 * calls) / (performance.now() - start);
  }
  return rate;
}

async function measure() {
  checkRules();
  // Unseeded, its bots use Math.random, which is faster than its seeded generator.
  const random = new RandomBot({ enumerate });
  const search = new MCTSBot({ game, enumerate, iterations: ITERATIONS, playoutDepth: 1000 });
  return {
    games: await rateOf(() => Simulate({ game, bots: random, state: emptyBoard })),
    iterations: ITERATIONS * (await rateOf(() => search.play(emptyBoard, '0'))),
  };
}

void measure().then((rates) => console.log(JSON.stringify(rates)));
