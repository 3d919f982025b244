kind: positions
game: duel
rule:
  players: 2
positions:
  - moves: c4-f5 a2-d5 f2-f5 c3-f4 c2-c5 a1-d4 e2-e5 d2-g2 c1-f2 d4-g1 a4-d4 d3-g3 c2-f3 c1-c4 c6-f4 d3-d6 c3-c6 e3-e6 f1-f4 a2-d2 b1-b4 d4-g4 a1-d1 b5-e4 b3-e2 d2-d5 a3-d6 a3-d3
    accept: d5-g2
    note: "proved: the mover's final margin is 2"
  - moves: a1-d1 b4-e6 e2-e5 c3-f1 f1-f4 d6-g3 a4-d7 b2-e4 d4-g1 d1-d4 c4-f2 d1-g1 b2-e1 d4-g4 b3-e5 b4-e3 d3-d6 d2-g2 a1-a4 a2-d5 g1-g4 b2-b5 b3-e2 c2-f3 d5-g2 d4-d7 a1-d4 c5-f3 b5-e4 c3-c6
    accept: c1-c4
    note: "proved: the mover's final margin is 0"
  - moves: b1-e3 c3-f4 d2-g2 b2-b5 a2-d5 e3-e6 d1-d4 b4-e3 c4-f2 a2-d2 c2-c5 b4-e6 f1-f4 a3-d6 b2-e4 a1-a4 c5-f3 f2-f5 c4-f5 c2-f3 d3-g3 b3-e2 d4-d7 g1-g4 d6-g3 d1-g1 c3-c6 a4-d7 a3-d3
    accept: e1-e4
    note: "proved: the mover's final margin is 0"
  - moves: a3-d6 b2-e1 f2-f5 c2-f3 c4-f2 b4-e3 f1-f4 a4-d7 e3-e6 b4-e6 c6-f4 a1-d4 b1-e3 d1-d4 a1-a4 c1-c4 d4-g4 b3-e2 e2-e5 a2-d2 a3-d3 c3-f1 a2-d5 b2-b5 a4-d4 d2-g2 a1-d1 e1-e4 d2-d5 c4-f5
    accept: c5-f3
    note: "proved: the mover's final margin is -2"
  - moves: c6-f4 b4-e3 d4-g1 a4-d4 a2-d2 d3-d6 d5-g2 e1-e4 e2-e5 b4-e6 d2-d5 g1-g4 c1-f2 f2-f5 a1-d4 b2-b5 d4-d7 e3-e6 a3-d6 b2-e1 c1-c4 c2-c5 b1-e3 a1-d1 d1-g1 c4-f5 d7-g4 b3-e5 c3-f1 a1-a4 b3-e2
    accept: c3-f4
    note: "proved: the mover's final margin is 0"
  - moves: a1-a4 c4-f5 c6-f4 b1-b4 g1-g4 c1-c4 e1-e4 b2-b5 b3-e2 b2-e4 b2-e1 b4-e6 f1-f4 d6-g3 c2-c5 b1-e3 d4-g1 c4-f2 c3-c6 a3-d6 c3-f1 c3-f4 c2-f3 d2-g2 c1-f2 b4-e3 b5-e4 a1-d1 d7-g4 b3-e5 d1-d4 a4-d7
    accept: d3-d6
    note: "proved: the mover's final margin is 2"
  - moves: e3-e6 b4-e6 g1-g4 a2-d5 a1-a4 a3-d3 c1-c4 f1-f4 c3-f4 e2-e5 c4-f2 b1-e3 d2-d5 b4-e3 c3-c6 d4-g1 c3-f1 c1-f2 c6-f4 d4-d7 a2-d2 b5-e4 d3-g3 c4-f5 d7-g4 d1-d4 d1-g1
    accept: d5-g2
    note: "proved: the mover's final margin is -6"
  - moves: c3-f4 d1-g1 c3-f1 b3-e2 a3-d3 b2-e4 d1-d4 a2-d5 a3-d6 d3-g3 e2-e5 c2-c5 b3-e5 d2-d5 c4-f5 a2-d2 g1-g4 b2-e1 d3-d6 c4-f2 d4-d7 a4-d7 b4-e6 e3-e6 a1-a4 d5-g2 a1-d1 e1-e4 d4-g4 b5-e4 b4-e3
    accept: b1-e3
    note: "proved: the mover's final margin is 14"
  - moves: b1-e3 b2-e1 a1-a4 c1-c4 d4-d7 d6-g3 b1-b4 a3-d6 c1-f2 a4-d4 d4-g4 a1-d4 c4-f2 b2-b5 a1-d1 d3-g3 b3-e5 e1-e4 c6-f4 c2-c5 d3-d6 c5-f3 d5-g2 d2-g2 e3-e6 b3-e2 d1-g1
    accept: d1-d4
    note: "proved: the mover's final margin is 10"
  - moves: a3-d3 c6-f4 e1-e4 c2-f3 a1-a4 a1-d1 d1-d4 b2-b5 c1-c4 b5-e4 b3-e2 b2-e1 c3-f4 d1-g1 c3-f1 d2-g2 d3-d6 f2-f5 c1-f2 a4-d4 b1-b4 c5-f3 d5-g2 b4-e6 a1-d4 d7-g4 a2-d2 c4-f2 d4-g1
    accept: b3-e5
    note: "proved: the mover's final margin is 4"
  - moves: a1-d1 d4-g1 b2-e4 c4-f5 d2-d5 c3-c6 b4-e3 a4-d4 b3-e5 g1-g4 d6-g3 a3-d3 b5-e4 a1-a4 b1-e3 a3-d6 d2-g2 b1-b4 a4-d7 c1-f2 c5-f3 c3-f4 d7-g4 e1-e4 c6-f4 c2-f3 b3-e2 f1-f4 c3-f1 d1-d4 c2-c5
    accept: a2-d2
    note: "proved: the mover's final margin is 2"
  - moves: d7-g4 a1-d4 c4-f5 a2-d2 d6-g3 a2-d5 c1-f2 c2-f3 a4-d4 c2-c5 c6-f4 f2-f5 e2-e5 a3-d6 c3-f1 b2-e1 d2-g2 a3-d3 d4-g4 d4-d7 e3-e6 a1-a4 a1-d1 f1-f4 b2-b5 d2-d5 d1-g1
    accept: b5-e4 d5-g2
    note: "proved: the mover's final margin is 8"
  - moves: a1-a4 c3-f4 d3-d6 b3-e5 d7-g4 c2-f3 b2-e1 a3-d3 d4-g4 c1-f2 c2-c5 b2-e4 c4-f2 a1-d1 d1-g1 e1-e4 a2-d5 b3-e2 b4-e3 c3-c6 a4-d7 f2-f5 c1-c4 f1-f4 a1-d4 b4-e6 a4-d4 d2-d5 b2-b5 b1-b4 d4-g1 d6-g3
    accept: b5-e4
    note: "proved: the mover's final margin is 2"
  - moves: b4-e3 e1-e4 d1-d4 d2-g2 e2-e5 d5-g2 a1-d4 c1-f2 d1-g1 a2-d5 d6-g3 f2-f5 a1-a4 b2-e1 d2-d5 e3-e6 d4-g1 f1-f4 c6-f4 d3-g3 c5-f3 a3-d3 c2-f3 b3-e5 a4-d4 c1-c4 d3-d6 b1-e3 b4-e6 b1-b4 b2-b5
    accept: d4-g4
    note: "proved: the mover's final margin is 16"
  - moves: d6-g3 d4-d7 e2-e5 c5-f3 c6-f4 a4-d4 a3-d3 d1-d4 b5-e4 a3-d6 e3-e6 a1-a4 b2-e1 c4-f5 a1-d4 a2-d2 b2-b5 c3-f1 b4-e3 b2-e4 b1-e3 d7-g4 d4-g1 f2-f5 c3-c6 c2-f3 b3-e5 c2-c5
    accept: d4-g4
    note: "proved: the mover's final margin is 2"
  - moves: a1-d1 d7-g4 b5-e4 b2-e1 c3-f1 c5-f3 a3-d6 d2-d5 c1-c4 d3-d6 b1-e3 b3-e2 d4-g4 b4-e3 f2-f5 g1-g4 a4-d4 c3-c6 d5-g2 d4-g1 d2-g2 d1-d4 e2-e5 a1-d4 b2-b5 c1-f2 a1-a4 c4-f5
    accept: d6-g3
    note: "proved: the mover's final margin is 8"
  - moves: d5-g2 d1-d4 d1-g1 d4-g1 f2-f5 b2-b5 b2-e1 c4-f2 d2-d5 b4-e6 b1-b4 e3-e6 c1-c4 d3-d6 c6-f4 a1-a4 a3-d3 d7-g4 c3-f4 a2-d5 e2-e5 a4-d7 c1-f2 f1-f4 d4-g4 d2-g2 c4-f5 c2-c5 c5-f3 e1-e4 a1-d1
    accept: b1-e3
    note: "proved: the mover's final margin is -8"
  - moves: c2-f3 e3-e6 b1-b4 c3-f4 c4-f2 c1-f2 a1-d1 c4-f5 a2-d2 d2-d5 f2-f5 d4-g1 d7-g4 a3-d3 d1-d4 c2-c5 b3-e2 c3-f1 a1-d4 f1-f4 a4-d7 a3-d6 b2-b5 b3-e5 d5-g2 b4-e3 g1-g4 a4-d4 d2-g2 b1-e3 d6-g3
    accept: e1-e4
    note: "proved: the mover's final margin is 0"
  - moves: a3-d6 d1-d4 c5-f3 b4-e3 a4-d4 c1-f2 d2-g2 b5-e4 c6-f4 c1-c4 d2-d5 a4-d7 b3-e5 a2-d5 a3-d3 c3-c6 d4-d7 b2-e1 e1-e4 f1-f4 e3-e6 d7-g4 b3-e2 c4-f2 c2-f3 d6-g3 c3-f4 a2-d2 b1-b4
    accept: a1-d4
    note: "proved: the mover's final margin is -16"
  - moves: d3-g3 b2-e4 d4-d7 b1-e3 c1-f2 a4-d7 a3-d6 b5-e4 a2-d5 e2-e5 a2-d2 b3-e2 d4-g1 c3-f1 c3-c6 c4-f2 g1-g4 f1-f4 c3-f4 a1-d4 c2-c5 a3-d3 c6-f4 d4-g4 b3-e5 b2-b5 e1-e4 d1-g1 c1-c4 e3-e6 a4-d4
    accept: a1-a4
    note: "proved: the mover's final margin is 0"
