// A band changes only its own line, so the positions that can still arise are a product of the lines' states.
#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <set>
#include <vector>

#include "duel-game.hpp"

// The states that some lines of one direction can still reach. A successor always has a lower index, and 0 is the
// state with everything drawn.
struct LineStates {
  std::vector<Triangles> sides{0};
  std::vector<std::vector<int>> successors{{}};

  int size() const { return sides.size(); }

  LineStates operator*(const LineStates& outer) const {
    LineStates product{{}, {}};
    for (int high = 0; high < outer.size(); high++)
      for (int low = 0; low < size(); low++) {
        product.sides.push_back(sides[low] | outer.sides[high]);
        auto& after = product.successors.emplace_back();
        for (const int next : outer.successors[high]) after.push_back(next * size() + low);
        for (const int next : successors[low]) after.push_back(high * size() + next);
      }
    return product;
  }
};

inline LineStates statesOfLine(Bands line, Triangles drawn) {
  std::set<Triangles> reachable{drawn};
  for (Bands rest = line; rest; rest &= rest - 1)
    for (const Triangles sides : std::set(reachable)) reachable.insert(sides | BOARD.touched[std::countr_zero(rest)]);
  LineStates states{{reachable.rbegin(), reachable.rend()}, {}};
  for (const Triangles sides : states.sides) {
    std::set<int> after;
    for (Bands rest = line; rest; rest &= rest - 1)
      if (const Triangles next = sides | BOARD.touched[std::countr_zero(rest)]; next != sides)
        after.insert(std::ranges::find(states.sides, next) - states.sides.begin());
    states.successors.emplace_back(after.begin(), after.end());
  }
  return states;
}

using LinesByDirection = std::array<std::vector<LineStates>, DIRECTIONS>;

inline LinesByDirection linesOf(const Position& position) {
  LinesByDirection lines;
  std::set<Bands> seen;
  for (int band = 0; band < BANDS; band++) {
    // No line is so long that two overlaps fail to span it.
    Bands line = 0;
    for (Bands rest = BOARD.overlapping[band]; rest; rest &= rest - 1)
      line |= BOARD.overlapping[std::countr_zero(rest)];
    const int direction = directionOf(band);
    if (seen.insert(line).second) lines[direction].push_back(statesOfLine(line, position.sides[direction]));
  }
  return lines;
}
