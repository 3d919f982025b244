// The geometry of Trigony's default board. A triangle is `4 * square + side`, and a set of them is a bit mask.
#pragma once
#include <string>
#include <vector>

using Triangles = unsigned __int128;

constexpr int WIDTH = 5, HEIGHT = 5, SIDES = 4;
constexpr int TRIANGLES = SIDES * WIDTH * HEIGHT;
constexpr int PASS = TRIANGLES;

struct Board {
  std::string names[TRIANGLES + 1];
  // The triangles that join this one in a group, as a list and as a set.
  std::vector<int> links[TRIANGLES];
  Triangles linked[TRIANGLES]{};

  Board() {
    constexpr int STEP_X[] = {0, 1, 0, -1}, STEP_Y[] = {-1, 0, 1, 0};
    names[PASS] = "pass";
    for (int triangle = 0; triangle < TRIANGLES; triangle++) {
      const int side = triangle % SIDES, x = triangle / SIDES % WIDTH, y = triangle / SIDES / WIDTH;
      const int dx = STEP_X[side], dy = STEP_Y[side], opposite = side ^ 2;
      names[triangle] = {char('a' + x), char('1' + y), "nesw"[side]};
      link(triangle, x, y, opposite);
      link(triangle, x + dx + dy, y + dy + dx, opposite);
      link(triangle, x + dx - dy, y + dy - dx, opposite);
    }
  }

 private:
  void link(int triangle, int x, int y, int side) {
    if (x < 0 || y < 0 || x >= WIDTH || y >= HEIGHT) return;
    const int other = SIDES * (y * WIDTH + x) + side;
    links[triangle].push_back(other);
    linked[triangle] |= Triangles(1) << other;
  }
};

inline const Board BOARD;
