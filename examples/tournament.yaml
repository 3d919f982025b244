# arena run --config examples/tournament.yaml
# Every flag of the command is a key here. Paths start at this file.
bots:
  - ./starter.ts:caution=0/0.5/1
  - greedy
  - random
game: duel
format: swiss
games: 2000
book: openings.txt
opening-plies: 2
anchor: random=0
seed: 1
