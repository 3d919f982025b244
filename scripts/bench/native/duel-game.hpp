// The rules of Triangle Duel for two players.
#pragma once
#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>

#include "duel-board.hpp"
#include "rng.hpp"

// Beyond any margin.
constexpr int INFINITE = 99;

struct Position {
  // By direction, the triangles whose side in that direction is drawn.
  Triangles sides[DIRECTIONS]{};
  // The bands that would still draw an edge.
  Bands legal = (1ULL << BANDS) - 1;

  int openTriangles() const { return TRIANGLES - std::popcount(sides[0] & sides[1] & sides[2]); }

  int gain(int band) const {
    const int direction = directionOf(band);
    const Triangles ripe = sides[(direction + 1) % DIRECTIONS] & sides[(direction + 2) % DIRECTIONS];
    return std::popcount(BOARD.touched[band] & ~sides[direction] & ripe);
  }

  Position after(int band) const {
    Position next = *this;
    const Triangles drawn = next.sides[directionOf(band)] |= BOARD.touched[band];
    for (Bands rest = BOARD.overlapping[band] & legal; rest; rest &= rest - 1) {
      const int other = std::countr_zero(rest);
      next.legal &= ~(Bands(!(BOARD.touched[other] & ~drawn)) << other);
    }
    return next;
  }
};

struct Duel {
  static constexpr int MAX_MOVES = BANDS;

  Position position;
  int turn = 0;
  int scores[2]{};

  static const std::string& nameOf(int band) { return BOARD.names[band]; }

  static int moveNamed(const std::string& name) {
    const int band = std::ranges::find(BOARD.names, name) - BOARD.names;
    if (band == BANDS) throw std::invalid_argument("There is no band " + name);
    return band;
  }

  int listMoves(int* moves) const {
    int count = 0;
    for (Bands rest = position.legal; rest; rest &= rest - 1) moves[count++] = std::countr_zero(rest);
    return count;
  }

  void play(int band) {
    scores[turn] += position.gain(band);
    position = position.after(band);
    turn ^= 1;
  }

  // Finishes the scores, not the position, and returns the plies. Drawing bands without replacement and skipping
  // those that have become illegal is uniform over the legal ones, and needs no branch.
  int playOut(Rng& rng) {
    int bands[BANDS], count = listMoves(bands), plies = 0;
    Triangles sides[] = {position.sides[0], position.sides[1], position.sides[2]};
    while (count) {
      const int drawn = rng.below(count), band = bands[drawn], direction = directionOf(band);
      bands[drawn] = bands[--count];
      const Triangles fresh = BOARD.touched[band] & ~sides[direction];
      const int isLegal = fresh != 0;
      const Triangles ripe = sides[direction == 2 ? 0 : direction + 1] & sides[direction == 0 ? 2 : direction - 1];
      scores[turn] += std::popcount(fresh & ripe);
      sides[direction] |= fresh;
      turn ^= isLegal;
      plies += isLegal;
    }
    return plies;
  }
};
