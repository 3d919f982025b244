// The arena's line protocol for an `exec:` bot. Of a request, only the moves are read.
#pragma once
#include <cstdio>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "rng.hpp"

inline std::vector<std::string> movesIn(const std::string& request) {
  std::vector<std::string> moves;
  size_t at = request.find('[', request.find("\"moves\""));
  const size_t listEnd = request.find(']', at);
  while ((at = request.find('"', at)) < listEnd) {
    const size_t closingQuote = request.find('"', at + 1);
    moves.push_back(request.substr(at + 1, closingQuote - at - 1));
    at = closingQuote + 1;
  }
  return moves;
}

// `choose(game, rng)` returns a move. The seed comes from the request, so the same request gets the same answer.
template <class Game, class Choose>
void answerRequests(Choose choose) {
  for (std::string request; std::getline(std::cin, request);) {
    Rng rng{std::hash<std::string>{}(request) | 1};
    Game game;
    for (const auto& name : movesIn(request)) game.play(Game::moveNamed(name));
    std::printf("{\"move\":\"%s\"}\n", Game::nameOf(choose(game, rng)).c_str());
    std::fflush(stdout);
  }
}
