// A player of fixed depth that counts only the triangles taken.
#pragma once
#include <algorithm>
#include <bit>
#include <functional>

#include "duel-game.hpp"
#include "duel-solver.hpp"
#include "rng.hpp"

class AlphaBeta {
 public:
  explicit AlphaBeta(int depth) : depth(depth) {}

  // Shuffling first breaks ties at random.
  int bestMove(const Duel& game, Rng& rng) {
    int bands[BANDS], best = -INFINITE, chosen = 0;
    const int count = game.listMoves(bands);
    const bool isExact = depth >= LEAST_DEPTH_TO_SOLVE && count <= MOST_BANDS_TO_SOLVE;
    rng.shuffle(bands, count);
    for (int i = 0; i < count; i++) {
      const int gain = game.position.gain(bands[i]);
      const Position next = game.position.after(bands[i]);
      const int value = gain - (isExact ? solver.solve(next) : search(next, depth - 1, -INFINITE, gain - best));
      if (value > best) best = value, chosen = bands[i];
    }
    return chosen;
  }

 private:
  static constexpr int LEAST_DEPTH_TO_SOLVE = 6;
  static constexpr int MOST_BANDS_TO_SOLVE = 20;
  // A move is `gain * GAIN_UNIT + band`, so that plain numbers sort by gain.
  static constexpr int GAIN_UNIT = 64;

  int depth;
  Solver solver{21};

  static int search(const Position& position, int plies, int alpha, int beta) {
    if (!position.legal || !plies) return 0;
    int moves[BANDS], count = 0, best = -INFINITE;
    for (Bands rest = position.legal; rest; rest &= rest - 1) {
      const int band = std::countr_zero(rest);
      moves[count++] = position.gain(band) * GAIN_UNIT + band;
    }
    if (plies == 1) return *std::max_element(moves, moves + count) / GAIN_UNIT;
    std::sort(moves, moves + count, std::greater<>());
    for (int i = 0; i < count && best < beta; i++) {
      const int gain = moves[i] / GAIN_UNIT;
      const Position next = position.after(moves[i] % GAIN_UNIT);
      best = std::max(best, gain - search(next, plies - 1, gain - beta, gain - std::max(alpha, best)));
    }
    return best;
  }
};
