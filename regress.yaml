# Guards the built-in bots: see docs/regression.md.
checks:
  - { name: greedy beats random, kind: strength, bot: greedy, opponent: random, score: 95% }
  - { name: alphabeta in Duel, kind: strength, bot: alphabeta, nodes: 1000, opponent: level7, score: 70%, games: 200 }
  - { name: mcts in Duel, kind: strength, bot: mcts, nodes: 300, opponent: level6, score: 85%, games: 100 }
  - name: alphabeta in Trigony
    kind: strength
    bot: alphabeta
    game: trigony
    nodes: 1000
    opponent: level5
    score: 60%
    games: 60
  - name: mcts in Trigony
    kind: strength
    bot: mcts:playouts=100
    game: trigony
    baseline: level6
    margin: 100
  - { name: level 1 is not random, kind: strength, bot: level1, opponent: random, score: 80% }
  - { name: four-seat Duel, kind: strength, bot: level9, opponent: level8, players: 4, score: 55%, games: 400 }
  - name: four-seat Trigony
    kind: strength
    bot: level10
    opponent: mcts:playouts=200
    game: trigony
    players: 4
    score: 53%
    games: 120

  - { name: endgames, bot: alphabeta, include: test/regress/endgames.yaml }
  - { name: blunders of greedy, bot: level10, include: test/regress/blunders.yaml }

  - {
      name: golden alphabeta in Duel,
      kind: golden,
      bot: alphabeta,
      opponent: mcts,
      nodes: 2000,
      file: test/regress/duel.jsonl,
    }
  - {
      name: golden mcts in Trigony,
      kind: golden,
      bot: mcts,
      opponent: alphabeta,
      game: trigony,
      nodes: 200,
      file: test/regress/trigony.jsonl,
    }
  - { name: golden levels in Duel, kind: golden, bot: level8, opponent: level2, file: test/regress/levels-duel.jsonl }
  - {
      name: golden levels in Trigony,
      kind: golden,
      bot: level7,
      opponent: level2,
      game: trigony,
      file: test/regress/levels-trigony.jsonl,
    }

  - { name: alphabeta keeps its budget, kind: health, bot: alphabeta, nodes: 1000, max-nodes: 1000 }
  - { name: mcts with four seats, kind: health, bot: mcts, players: 4, nodes: 200, max-nodes: 200 }
  - {
      name: level 10 on a small board,
      kind: health,
      bot: level10,
      game: trigony,
      players: 8,
      size: 3x2,
      nodes: 200,
      max-nodes: 200,
    }
