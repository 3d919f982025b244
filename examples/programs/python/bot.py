"""A bot program: one JSON request a line on stdin, one JSON answer a line on stdout. Log to stderr."""

import json
import random
import sys


def choose(request):
    rng = random.Random(request["seed"])  # the same request always gets the same answer
    legal, gains = request["legal"], request["gains"]
    if rng.random() < request["params"]["noise"]:
        return rng.choice(legal)
    best = max(gains)
    return rng.choice([move for move, gain in zip(legal, gains) if gain == best])


for line in sys.stdin:
    print(json.dumps({"move": choose(json.loads(line))}), flush=True)
