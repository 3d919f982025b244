"""Trains a small network to say how many points the mover of Triangle Duel will still gain on the opponent.

Usage: python3 train.py positions.npz weights.bin [EPOCHS]
"""

import sys

import numpy as np

EDGES, TRIANGLES, HIDDEN, BATCH = 90, 54, 192, 512
epochs = int(sys.argv[3]) if len(sys.argv) > 3 else 4

data = np.load(sys.argv[1])
is_judged = ~np.isnan(data["eval"])
if not is_judged.any():
    sys.exit("No position has an evaluation. Play the games with --notes.")
features = data["features"][is_judged]
# The evaluation is the final margin, and the last two features are the scores so far.
targets = data["eval"][is_judged] - (features[:, -2] - features[:, -1])


def inputs_of(rows):
    """For each edge whether it is drawn, and for each triangle whether it has 1, 2 or 3 sides. As in learned.ts."""
    sides = rows[:, EDGES : EDGES + TRIANGLES]
    return np.hstack([rows[:, :EDGES], sides == 1, sides == 2, sides == 3]).astype(np.float32)


rng = np.random.default_rng(1)
shapes = [(EDGES + 3 * TRIANGLES, HIDDEN), (HIDDEN,), (HIDDEN,), (1,)]
weights = [rng.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
first, first_bias, second, second_bias = weights
means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))

for epoch in range(epochs):
    rate = 0.002 * (1 - epoch / epochs)
    losses = []
    for rows in np.array_split(rng.permutation(len(targets)), len(targets) // BATCH + 1):
        inputs = inputs_of(features[rows])
        hidden = np.maximum(inputs @ first + first_bias, 0)
        errors = hidden @ second + second_bias - targets[rows]
        losses.append(np.mean(errors**2))
        errors /= len(rows)
        hidden_errors = np.outer(errors, second) * (hidden > 0)
        slopes = [inputs.T @ hidden_errors, hidden_errors.sum(0), errors @ hidden, errors.sum()]
        # Adam: each weight's step is its mean slope, measured against the size of its slopes.
        for weight, slope, mean, square in zip(weights, slopes, means, squares):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-8)
    print(f"Epoch {epoch + 1}: off by {np.sqrt(np.mean(losses)):.2f} points")

np.concatenate([each.ravel() for each in weights]).astype("<f4").tofile(sys.argv[2])
