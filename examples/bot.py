"""A bot program: one JSON request a line on stdin, one JSON answer a line on stdout."""

import json
import random
import sys

for line in sys.stdin:
    request = json.loads(line)
    rng = random.Random(request["seed"])  # the same request always gets the same answer
    moves = [move for move in request["legal"] if move != "pass"] or ["pass"]
    # Mostly at random, but with a taste for the first move of the list.
    is_orderly = rng.random() < request["params"].get("order", 0)
    move = moves[0] if is_orderly else rng.choice(moves)
    print(f"{len(moves)} moves to choose from", file=sys.stderr)  # stderr is the log
    print(json.dumps({"move": move}), flush=True)
