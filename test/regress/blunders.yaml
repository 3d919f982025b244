kind: positions
game: duel
rule:
  players: 2
positions:
  - name: game 1, ply 28
    moves: c4-f5 a2-d5 f2-f5 c3-f4 c5-f3 c2-c5 c6-f4 d4-d7 e3-e6 c4-f2 d3-g3 a4-d7 b4-e6 d7-g4 c3-c6 b5-e4 a3-d3 d1-d4 a1-a4 b1-e3 a4-d4 b1-b4 a2-d2 a1-d4 a3-d6 b2-b5 d6-g3 a1-d1
    accept: e1-e4 e2-e5 b3-e2 c3-f1 d4-g4
    note: 'proved: c1-c4 loses 2 points'
  - name: game 2, ply 25
    moves: c4-f5 a2-d5 f2-f5 c3-f4 d5-g2 c6-f4 d4-d7 e2-e5 b4-e3 c1-c4 a4-d7 b3-e2 c2-f3 d1-d4 b2-e1 d2-g2 c4-f2 d1-g1 b2-e4 b2-b5 a4-d4 e1-e4 c1-f2 a2-d2 g1-g4
    accept: c3-c6 b5-e4
    note: 'proved: c3-f1 loses 2 points'
  - name: game 3, ply 26
    moves: a1-d1 b1-e3 b3-e2 a1-d4 b1-b4 c1-c4 b2-e1 c1-f2 d1-d4 b4-e3 b3-e5 e1-e4 c4-f2 d1-g1 b2-e4 d4-g1 c3-f1 f1-f4 d3-d6 b5-e4 c2-c5 b4-e6 e2-e5 d3-g3 d6-g3 e3-e6
    accept: b2-b5
    note: 'proved: c5-f3 loses 2 points'
  - name: game 6, ply 21
    moves: a2-d2 c5-f3 d4-g4 c3-f4 d2-d5 c2-f3 a3-d3 e3-e6 b4-e3 b3-e5 c3-c6 f1-f4 c4-f2 b2-b5 d6-g3 a3-d6 c1-c4 b2-e4 c1-f2 c3-f1 b4-e6
    accept: b1-b4 d1-d4 f2-f5 g1-g4 a1-d1 b2-e1 a4-d4 d4-g1 b5-e4 c6-f4 d7-g4 d1-g1 d2-g2 b1-e3 d3-g3 a1-d4 a2-d5 c4-f5
    note: 'estimated: e2-e5 loses 2.5 points'
  - name: game 7, ply 38
    moves: b3-e2 e1-e4 b2-e4 b2-e1 b1-e3 d2-d5 b1-b4 c1-c4 c1-f2 c4-f2 b3-e5 a4-d4 b5-e4 e2-e5 a1-d1 c3-c6 a3-d6 a1-d4 d4-d7 a1-a4 c6-f4 d4-g4 a4-d7 b2-b5 d1-d4 a2-d2 a3-d3 a2-d5 d1-g1 f2-f5 d7-g4 b4-e6 d5-g2 d3-g3 d2-g2 c3-f1 c4-f5 e3-e6
    accept: f1-f4
    note: 'proved: d6-g3 loses 2 points'
  - name: game 9, ply 28
    moves: e3-e6 e2-e5 c6-f4 e1-e4 c3-f4 d4-g1 c1-f2 b2-e1 b4-e6 c1-c4 a4-d4 c3-c6 a1-d4 d6-g3 a1-a4 d2-d5 b3-e2 d3-g3 f2-f5 c2-f3 c5-f3 a3-d6 b3-e5 d3-d6 b2-b5 c4-f5 a4-d7 b5-e4
    accept: b1-b4 f1-f4 a2-d2 a3-d3 c3-f1 d5-g2 d2-g2 b1-e3 a2-d5
    note: 'proved: d7-g4 loses 2 points'
  - name: game 10, ply 29
    moves: e3-e6 e2-e5 c6-f4 e1-e4 d4-g4 c4-f2 c1-f2 b2-e1 b4-e6 c1-c4 d4-d7 c5-f3 c4-f5 a1-d4 c3-c6 f2-f5 d7-g4 d3-g3 d6-g3 a4-d4 a4-d7 g1-g4 d5-g2 b2-b5 a2-d5 b3-e2 d3-d6 b5-e4 a2-d2
    accept: a1-a4 a3-d3 d2-g2 a3-d6
    note: 'proved: d1-d4 loses 2 points'
  - name: game 11, ply 36
    moves: b1-b4 a1-d4 b2-b5 b5-e4 b3-e2 d2-d5 c1-f2 b2-e4 a3-d6 a1-d1 a3-d3 d1-d4 d4-d7 d1-g1 b2-e1 c3-f4 b1-e3 e1-e4 c1-c4 b4-e3 a2-d5 a1-a4 a2-d2 a4-d4 c2-c5 d4-g1 c3-f1 c6-f4 f1-f4 a4-d7 c3-c6 d4-g4 e2-e5 c2-f3 c5-f3 e3-e6
    accept: c4-f5
    note: 'proved: b3-e5 loses 2 points'
  - name: game 12, ply 23
    moves: b1-b4 a1-d4 b2-b5 b5-e4 b4-e6 a1-d1 a2-d5 c3-c6 b4-e3 b3-e2 d3-d6 d3-g3 c6-f4 a2-d2 b3-e5 e3-e6 d4-g4 b1-e3 d1-d4 c1-c4 c1-f2 e1-e4 a1-a4
    accept: f1-f4 f2-f5 g1-g4 b2-e1 a3-d3 c3-f1 c4-f2 d5-g2 d6-g3 d7-g4 d2-g2 c4-f5 a4-d7
    note: 'proved: d4-g1 loses 2 points'
  - name: game 13, ply 22
    moves: f2-f5 d4-d7 b4-e6 d5-g2 d4-g4 e3-e6 d7-g4 b5-e4 c4-f5 d6-g3 b4-e3 c2-c5 d3-g3 d4-g1 g1-g4 d1-d4 d2-g2 e1-e4 b3-e2 c3-f4 b2-b5 a2-d5
    accept: c2-f3 b2-e4
    note: 'proved: b2-e1 loses 2 points'
