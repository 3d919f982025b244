// The rules of Trigony for two players.
#pragma once
#include <immintrin.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "rng.hpp"
#include "trigony-board.hpp"

class Trigony {
 public:
  static constexpr int MAX_MOVES = TRIANGLES;

  int turn = 0;
  int scores[2]{};

  static const std::string& nameOf(int move) { return BOARD.names[move]; }

  static int moveNamed(const std::string& name) {
    const int move = std::ranges::find(BOARD.names, name) - BOARD.names;
    if (move > PASS) throw std::invalid_argument("There is no triangle " + name);
    return move;
  }

  int listMoves(int* moves) const {
    if (!empty) return 0;
    int count = 0;
    const Triangles open = legal();
    for (int triangle = 0; triangle < TRIANGLES; triangle++)
      if (open >> triangle & 1) moves[count++] = triangle;
    if (!count) moves[count++] = PASS;
    return count;
  }

  void play(int move) {
    if (move != PASS) take(move);
    turn ^= 1;
  }

  void playOut(Rng& rng) {
    while (empty) {
      const Triangles open = legal();
      play(open ? randomMember(open, rng) : PASS);
    }
  }

 private:
  static constexpr int SQUARE_BONUS = 16;
  static constexpr int WHOLE_SQUARE = (1 << SIDES) - 1;

  Triangles owned[2]{};
  // By seat, the triangles that are linked to one of its own.
  Triangles options[2]{};
  Triangles empty = (Triangles(1) << TRIANGLES) - 1;
  // Union-find over the taken triangles. A root holds its group's size, negated.
  int8_t parents[TRIANGLES];

  static int worthOfGroup(int size) { return size > 1 ? size * size : 0; }

  // BMI2's deposit finds the nth set bit without a loop.
  static int randomMember(Triangles set, Rng& rng) {
    const uint64_t low = set, high = set >> 64;
    const int inLow = std::popcount(low), nth = rng.below(inLow + std::popcount(high));
    return nth < inLow ? std::countr_zero(_pdep_u64(1ULL << nth, low))
                       : 64 + std::countr_zero(_pdep_u64(1ULL << (nth - inLow), high));
  }

  Triangles legal() const { return empty & (options[turn] | ~options[turn ^ 1]); }

  int rootOf(int triangle) const {
    while (parents[triangle] >= 0) triangle = parents[triangle];
    return triangle;
  }

  void take(int triangle) {
    const Triangles bit = Triangles(1) << triangle;
    empty &= ~bit;
    owned[turn] |= bit;
    options[turn] |= BOARD.linked[triangle];
    parents[triangle] = -1;
    int size = 1;
    for (const int other : BOARD.links[triangle]) {
      if (!(owned[turn] >> other & 1)) continue;
      const int root = rootOf(other);
      if (root == triangle) continue;
      scores[turn] -= worthOfGroup(-parents[root]);
      size -= parents[root];
      parents[root] = triangle;
      parents[triangle] = -size;
    }
    const bool ownsSquare = (owned[turn] >> (triangle & -SIDES) & WHOLE_SQUARE) == WHOLE_SQUARE;
    scores[turn] += worthOfGroup(size) + SQUARE_BONUS * ownsSquare;
  }
};
