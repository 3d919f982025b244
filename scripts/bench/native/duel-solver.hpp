// The exact margin that the mover can still gain, by null-window searches over a transposition table.
#pragma once
#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "duel-game.hpp"

class Solver {
 public:
  uint64_t nodes = 0;

  explicit Solver(int log2Entries) : table(1ULL << log2Entries), bucketMask(table.size() - BUCKET_SIZE) {}

  void reset() {
    std::ranges::fill(table, Entry{});
    nodes = 0;
  }

  int solve(const Position& position) {
    int lower = -TRIANGLES, upper = TRIANGLES;
    for (int goal = 0; lower < upper;) {
      const int bound = test(position, goal);
      if (bound >= goal)
        lower = bound, goal = bound + 1;
      else
        upper = goal = bound;
    }
    return lower;
  }

 private:
  // The legal bands fix the drawn edges, and so the rest of the game: they are the whole key.
  struct Entry {
    Bands legal : BANDS;
    int64_t lower : 8, upper : 8;
  };

  struct Child {
    Position position;
    int gain, promise;
  };

  static constexpr int BUCKET_SIZE = 4;

  std::vector<Entry> table;
  uint64_t bucketMask;

  Entry* bucketOf(Bands legal) { return &table[(legal * 0x9E3779B97F4A7C15ULL >> 20) & bucketMask]; }

  Entry* find(Bands legal) {
    Entry* bucket = bucketOf(legal);
    for (int i = 0; i < BUCKET_SIZE; i++)
      if (bucket[i].legal == legal) return bucket + i;
    return nullptr;
  }

  // A new entry replaces the one with the fewest bands, which is the cheapest to search again.
  void store(Bands legal, int lower, int upper) {
    Entry* entry = find(legal);
    if (!entry) {
      Entry* bucket = entry = bucketOf(legal);
      for (int i = 1; i < BUCKET_SIZE; i++)
        if (std::popcount(Bands(bucket[i].legal)) < std::popcount(Bands(entry->legal))) entry = bucket + i;
    }
    *entry = {legal, lower, upper};
  }

  // Bands that draw the same edges give one child.
  int listChildren(const Position& position, Child* children) {
    int count = 0;
    for (Bands rest = position.legal; rest; rest &= rest - 1) {
      const int band = std::countr_zero(rest);
      Child& child = children[count];
      child.position = position.after(band);
      bool isRepeated = false;
      for (int i = 0; i < count; i++) isRepeated |= children[i].position.legal == child.position.legal;
      if (isRepeated) continue;
      child.gain = position.gain(band);
      __builtin_prefetch(bucketOf(child.position.legal));
      count++;
    }
    return count;
  }

  // Good moves gain much, offer little, leave a second prize for their own next turn, and shrink the tree.
  static int promiseOf(const Child& child, const Position& parent) {
    int bestReply = 0, secondReply = 0;
    for (Bands rest = child.position.legal; rest; rest &= rest - 1) {
      const int reply = child.position.gain(std::countr_zero(rest));
      secondReply = std::max(secondReply, std::min(bestReply, reply));
      bestReply = std::max(bestReply, reply);
    }
    return 8 * child.gain - 5 * bestReply + secondReply + std::popcount(parent.legal ^ child.position.legal);
  }

  int testChildren(const Position& position, int goal) {
    Child children[BANDS];
    const int count = listChildren(position, children);
    // Before the table is read, so that the prefetches have time to arrive.
    for (int i = 0; i < count; i++) children[i].promise = promiseOf(children[i], position);
    int best = -INFINITE;
    for (int i = 0; i < count; i++) {
      const Entry* known = children[i].position.legal ? find(children[i].position.legal) : nullptr;
      if (known && children[i].gain - known->upper >= goal) best = std::max<int>(best, children[i].gain - known->upper);
    }
    for (int i = 0; i < count && best < goal; i++) {
      std::swap(children[i], *std::ranges::max_element(children + i, children + count, {}, &Child::promise));
      best = std::max(best, children[i].gain - test(children[i].position, children[i].gain - goal + 1));
    }
    return best;
  }

  // Fails soft: a result that reaches `goal` is a lower bound, and any other an upper bound.
  int test(const Position& position, int goal) {
    if (!position.legal) return 0;
    nodes++;
    int upper = position.openTriangles(), lower = -upper;
    if (upper < goal) return upper;
    if (lower >= goal) return lower;
    if (const Entry* known = find(position.legal)) {
      lower = known->lower;
      upper = known->upper;
      if (lower >= goal) return lower;
      if (upper < goal) return upper;
    }
    const int best = testChildren(position, goal);
    (best >= goal ? lower : upper) = best;
    store(position.legal, lower, upper);
    return best;
  }
};
