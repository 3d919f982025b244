// Values every position that can still arise, last first, in one byte each. The mover's points are the open
// triangles less the fewest points of any successor, which needs no gains, hashing or branching.
#pragma once
#include <immintrin.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

#include "duel-lines.hpp"

namespace sweep {

// No wider than WebAssembly's, so that the comparison is of the same work.
using Vector = __m128i;
constexpr int LANES = 16;
// A byte holds TOP less the points, so that a missing successor shuffles in as 0, and max picks the best move.
constexpr int TOP = 255;

// The table's dimensions, from the outermost in. `column` and `lanes` share the lines of `laneDirection`.
struct Layout {
  LineStates plane, row, column, lanes;
  int laneDirection = 0;
};

// The lanes are those lines of one direction whose states best fill a vector.
inline Layout layoutOf(const LinesByDirection& lines) {
  Layout layout;
  int laneLines = 0, mostStates = 0;
  for (int direction = 0; direction < DIRECTIONS; direction++)
    for (int subset = 0; subset < 1 << LINES_PER_DIRECTION; subset++) {
      int states = 1;
      for (int i = 0; i < LINES_PER_DIRECTION; i++) states *= subset >> i & 1 ? lines[direction][i].size() : 1;
      if (states <= LANES && states > mostStates)
        mostStates = states, laneLines = subset, layout.laneDirection = direction;
    }
  for (int i = 0; i < LINES_PER_DIRECTION; i++) {
    layout.plane = layout.plane * lines[(layout.laneDirection + 1) % DIRECTIONS][i];
    layout.row = layout.row * lines[(layout.laneDirection + 2) % DIRECTIONS][i];
    LineStates& part = laneLines >> i & 1 ? layout.lanes : layout.column;
    part = part * lines[layout.laneDirection][i];
  }
  return layout;
}

// The moves that stay within one vector.
struct LaneMoves {
  // Shuffle k brings each lane its successor k.
  alignas(Vector) uint8_t shuffles[8][LANES];
  int count = 0;
  int longestChain;

  explicit LaneMoves(const LineStates& lanes) {
    constexpr int GIVES_ZERO = 0x80;
    std::memset(shuffles, GIVES_ZERO, sizeof shuffles);
    int chains[LANES]{};
    for (int lane = 0; lane < lanes.size(); lane++)
      for (int k = 0; const int next : lanes.successors[lane]) {
        shuffles[k++][lane] = next;
        count = std::max(count, k);
        chains[lane] = std::max(chains[lane], chains[next] + 1);
      }
    longestChain = chains[lanes.size() - 1];
  }

  // Each pass settles the lanes that are one move further from the end.
  Vector settle(Vector base, Vector bestOutside) const {
    Vector values = _mm_sub_epi8(base, bestOutside);
    for (int pass = longestChain; pass--;) {
      Vector best = bestOutside;
      for (int k = 0; k < count; k++) best = _mm_max_epu8(best, _mm_shuffle_epi8(values, *(const Vector*)shuffles[k]));
      values = _mm_sub_epi8(base, best);
    }
    return values;
  }
};

// The first touch of fresh memory is much of the time, and huge pages make it cheaper.
inline Vector* allocate(size_t vectors) {
  constexpr size_t HUGE_PAGE = 1 << 21;
  const size_t bytes = (vectors * sizeof(Vector) / HUGE_PAGE + 1) * HUGE_PAGE;
  void* memory = std::aligned_alloc(HUGE_PAGE, bytes);
  if (!memory) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return static_cast<Vector*>(memory);
}

struct Result {
  // What the mover can still gain.
  int margin;
  size_t states;
};

inline Result solve(const Position& position) {
  const Layout layout = layoutOf(linesOf(position));
  const LaneMoves laneMoves(layout.lanes);
  const Triangles drawn = position.sides[layout.laneDirection];
  const size_t planes = layout.plane.size(), rows = layout.row.size(), columns = layout.column.size();
  const int lanes = layout.lanes.size();
  Vector* table = allocate(planes * rows * columns);
  const auto rowAt = [=](size_t plane, size_t row) { return table + (plane * rows + row) * columns; };
  for (size_t plane = 0; plane < planes; plane++)
    for (size_t row = 0; row < rows; row++) {
      Vector *values = rowAt(plane, row), *laterRows[2 * BANDS_PER_DIRECTION];
      int laterCount = 0;
      for (const int next : layout.plane.successors[plane]) laterRows[laterCount++] = rowAt(next, row);
      for (const int next : layout.row.successors[row]) laterRows[laterCount++] = rowAt(plane, next);
      const Triangles ripe = layout.plane.sides[plane] & layout.row.sides[row];
      alignas(Vector) uint8_t closedByLane[LANES]{};
      for (int lane = 0; lane < lanes; lane++)
        closedByLane[lane] = std::popcount(ripe & layout.lanes.sides[lane] & ~drawn);
      for (size_t column = 0; column < columns; column++) {
        // The finished game has no successor, and is given one without points.
        Vector best = _mm_cvtsi32_si128(plane | row | column ? 0 : TOP);
        for (int i = 0; i < laterCount; i++) best = _mm_max_epu8(best, laterRows[i][column]);
        for (const int next : layout.column.successors[column]) best = _mm_max_epu8(best, values[next]);
        // The byte is TOP - (open - (TOP - best)), which is base - best modulo 256.
        const int closed = std::popcount(ripe & (layout.column.sides[column] | drawn));
        const Vector base = _mm_add_epi8(*(Vector*)closedByLane, _mm_set1_epi8(char(2 * TOP - TRIANGLES + closed)));
        values[column] = laneMoves.settle(base, best);
      }
    }
  const int points = TOP - ((uint8_t*)(table + planes * rows * columns - 1))[lanes - 1];
  std::free(table);
  return {2 * points - position.openTriangles(), planes * rows * columns * lanes};
}

}  // namespace sweep
