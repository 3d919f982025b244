// Both games for boardgame.io, as its manual would have them and with its costs kept down: small flat
// states, precomputed tables, scores kept as they change, no undo history, and reads that bypass Immer's drafts.
const { original } = require('immer');
const { INVALID_MOVE } = require('boardgame.io/core');

function gameOf({ setup, legalMoves, isLegal, play, isOver }) {
  return {
    setup,
    disableUndo: true,
    turn: { maxMoves: 1 },
    moves: {
      play({ G, ctx }, move) {
        const before = original(G);
        if (!isLegal(before, ctx.playOrderPos, move)) return INVALID_MOVE;
        G.scores[ctx.playOrderPos] += play(before, G, ctx.playOrderPos, move);
        return undefined;
      },
    },
    endIf({ G }) {
      if (!isOver(G)) return undefined;
      return G.scores[0] === G.scores[1] ? { draw: true } : { winner: G.scores[0] > G.scores[1] ? '0' : '1' };
    },
    ai: { enumerate: (G, ctx) => legalMoves(G, ctx.playOrderPos).map((move) => ({ move: 'play', args: [move] })) },
  };
}

exports.duel = ({ bands, triangles }) => {
  const masks = bands.map(({ firstEdge }) => 7 << firstEdge);
  const touched = bands.map(({ direction }, band) =>
    triangles.filter(({ sides }) => (masks[band] >> sides[direction]) & 1),
  );
  const closed = (edges, band) =>
    touched[band].filter(({ sides }) => sides.every((side, way) => (edges[way] >> side) & 1)).length;
  const isLegal = (G, _seat, band) => (masks[band] & ~G.edges[bands[band].direction]) !== 0;
  return gameOf({
    setup: () => ({ edges: [0, 0, 0], scores: [0, 0] }),
    isLegal,
    legalMoves: (G, seat) => [...bands.keys()].filter((band) => isLegal(G, seat, band)),
    play(before, G, _seat, band) {
      const { direction } = bands[band];
      const edges = before.edges.with(direction, before.edges[direction] | masks[band]);
      G.edges = edges;
      return closed(edges, band) - closed(before.edges, band);
    },
    isOver: (G) => G.scores[0] + G.scores[1] === triangles.length,
  });
};

exports.trigony = ({ neighbours }) => {
  const PASS = neighbours.length;
  const FREE = '.';
  const worth = (size) => (size > 1 ? size * size : 0);
  const isLegal = ({ owners }, seat, area) =>
    area === PASS ||
    (owners[area] === FREE &&
      (neighbours[area].some((next) => owners[next] === `${seat}`) ||
        neighbours[area].every((next) => owners[next] === FREE)));
  return gameOf({
    // A string, because Immer copies and freezes a long array slowly.
    setup: () => ({ owners: FREE.repeat(PASS), scores: [0, 0], passes: 0 }),
    isLegal,
    legalMoves(G, seat) {
      const areas = [...neighbours.keys()].filter((area) => isLegal(G, seat, area));
      return areas.length > 0 ? areas : [PASS];
    },
    play({ owners, passes }, G, seat, area) {
      G.passes = area === PASS ? passes + 1 : 0;
      if (area === PASS) return 0;
      const joined = new Set();
      let lost = 0;
      for (const first of neighbours[area].filter((next) => owners[next] === `${seat}`)) {
        if (joined.has(first)) continue;
        const chain = new Set([first]);
        for (const member of chain) {
          joined.add(member);
          for (const next of neighbours[member]) if (owners[next] === `${seat}`) chain.add(next);
        }
        lost += worth(chain.size);
      }
      G.owners = owners.slice(0, area) + seat + owners.slice(area + 1);
      const bonus = [1, 2, 3].every((side) => owners[area ^ side] === `${seat}`) ? 16 : 0;
      return worth(joined.size + 1) - lost + bonus;
    },
    isOver: (G) => G.passes === 2 || !G.owners.includes(FREE),
  });
};
