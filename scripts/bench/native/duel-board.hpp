// The geometry of Triangle Duel. Sets of bands and sets of triangles are bit masks.
#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

using Bands = uint64_t;
using Triangles = uint64_t;

constexpr int TRIANGLES = 54;
constexpr int DIRECTIONS = 3;
constexpr int LINES_PER_DIRECTION = 7;
constexpr int BANDS_PER_DIRECTION = 16;
constexpr int BANDS = DIRECTIONS * BANDS_PER_DIRECTION;
constexpr int EDGES_PER_BAND = 3;

constexpr int directionOf(unsigned band) { return band / BANDS_PER_DIRECTION; }

class Board {
 public:
  std::string names[BANDS];
  // The triangles that have a side on the band.
  Triangles touched[BANDS]{};
  // The bands that share an edge with the band, itself included.
  Bands overlapping[BANDS]{};

  Board() {
    const auto posts = namedPosts();
    const auto triangles = trianglesAmong(posts);
    Post starts[BANDS];
    int band = 0;
    for (const Post step : STEPS)
      for (const auto& [start, name] : posts) {
        const Post end = start.moved(step, EDGES_PER_BAND);
        if (!posts.contains(end)) continue;
        names[band] = name + "-" + posts.at(end);
        starts[band] = start;
        for (int edge = 0; edge < EDGES_PER_BAND; edge++)
          touched[band] |= trianglesAt(triangles, start.moved(step, edge), start.moved(step, edge + 1));
        band++;
      }
    for (int one = 0; one < BANDS; one++)
      for (int other = 0; other < BANDS; other++)
        for (int shift = 1 - EDGES_PER_BAND; shift < EDGES_PER_BAND; shift++)
          if (directionOf(one) == directionOf(other) &&
              starts[one].moved(STEPS[directionOf(one)], shift) == starts[other])
            overlapping[one] |= 1ULL << other;
  }

 private:
  // Counted from the centre. `x` is in half edges, so that it is whole in every row.
  struct Post {
    int y, x;
    auto operator<=>(const Post&) const = default;
    Post moved(Post step, int times) const { return {y + times * step.y, x + times * step.x}; }
  };
  using Corners = std::array<Post, 3>;

  static constexpr Post STEPS[DIRECTIONS] = {{0, 2}, {1, -1}, {1, 1}};

  static std::map<Post, std::string> namedPosts() {
    std::map<Post, std::string> posts;
    for (int row = 0; const int length : {4, 5, 6, 7, 6, 5, 4}) {
      for (int i = 0; i < length; i++) posts[{row - 3, 2 * i - (length - 1)}] = {char('a' + row), char('1' + i)};
      row++;
    }
    return posts;
  }

  static std::vector<Corners> trianglesAmong(const std::map<Post, std::string>& posts) {
    std::vector<Corners> triangles;
    for (const auto& [left, name] : posts)
      for (const int rise : {1, -1}) {
        const Post right{left.y, left.x + 2}, apex{left.y + rise, left.x + 1};
        if (posts.contains(right) && posts.contains(apex)) triangles.push_back({left, right, apex});
      }
    return triangles;
  }

  static Triangles trianglesAt(const std::vector<Corners>& triangles, Post from, Post to) {
    Triangles found = 0;
    for (int i = 0; i < TRIANGLES; i++)
      if (std::ranges::count(triangles[i], from) && std::ranges::count(triangles[i], to)) found |= 1ULL << i;
    return found;
  }
};

inline const Board BOARD;
