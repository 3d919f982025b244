#pragma once
#include <cstdint>
#include <utility>

// Xorshift: so cheap that a playout's time is that of the game's rules.
struct Rng {
  uint64_t state = 88172645463325252ULL;

  int below(int limit) {
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return (state >> 32) * limit >> 32;
  }

  void shuffle(int* items, int count) {
    for (int i = 1; i < count; i++) std::swap(items[i], items[below(i + 1)]);
  }
};
