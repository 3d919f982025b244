#pragma once

#include <random>

#include "json.h"

// Returns one of the legal moves.
inline Json choose(const Json& request) {
  std::mt19937 rng(request["seed"].number());  // the same request always gets the same answer
  const std::vector<Json> legal = request["legal"].items();
  const std::vector<Json> gains = request["gains"].items();
  if (rng() < request["params"]["noise"].number() * rng.max()) return legal[rng() % legal.size()];

  std::vector<size_t> best = {0};
  for (size_t move = 1; move < legal.size(); move++) {
    const double lead = gains[move].number() - gains[best[0]].number();
    if (lead > 0) best.clear();
    if (lead >= 0) best.push_back(move);
  }
  return legal[best[rng() % best.size()]];
}
