// The reference program for Triangle Duel with two players.
#include <bit>
#include <cinttypes>
#include <cstdio>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "duel-alpha-beta.hpp"
#include "duel-game.hpp"
#include "duel-solver.hpp"
#include "duel-sweep.hpp"
#include "protocol.hpp"
#include "stopwatch.hpp"
#include "uct.hpp"

namespace {

constexpr char USAGE[] = R"(duel playouts GAMES        random games a second
duel solve [LOG2_ENTRIES]  for each line of moves on stdin, the margin still to be gained, by search
duel sweep                 for each such line, the final margin, with a byte for every later position
duel bot ab DEPTH          an exec: bot; from depth 6 on it is exact with up to 20 legal bands
duel bot uct PLAYOUTS      an exec: bot
)";

void timePlayouts(long games) {
  long plies = 0, firstSeatPoints = 0;
  Rng rng;
  const Stopwatch watch;
  for (long done = 0; done < games; done++) {
    Duel game;
    plies += game.playOut(rng);
    firstSeatPoints += game.scores[0];
  }
  std::printf("{\"perSecond\":%.0f,\"plies\":%.3f,\"firstSeatPoints\":%.3f}\n", games / watch.seconds(),
              double(plies) / games, double(firstSeatPoints) / games);
}

// Calls `report(game, plies)` for each line of moves.
template <class Report>
void forEachPosition(Report report) {
  for (std::string line; std::getline(std::cin, line);) {
    Duel game;
    int plies = 0;
    std::istringstream moves(line);
    for (std::string name; moves >> name; plies++) game.play(Duel::moveNamed(name));
    report(game, plies);
    std::fflush(stdout);
  }
}

void solvePositions(int log2Entries) {
  Solver solver(log2Entries);
  forEachPosition([&](const Duel& game, int plies) {
    solver.reset();
    const Stopwatch watch;
    const int value = solver.solve(game.position);
    std::printf("{\"plies\":%d,\"legal\":%d,\"value\":%d,\"nodes\":%" PRIu64 ",\"seconds\":%.3f}\n", plies,
                std::popcount(game.position.legal), value, solver.nodes, watch.seconds());
  });
}

void sweepPositions() {
  forEachPosition([](const Duel& game, int) {
    const Stopwatch watch;
    const auto [margin, states] = sweep::solve(game.position);
    const int lead = game.scores[game.turn] - game.scores[game.turn ^ 1];
    std::printf("{\"legal\":%d,\"margin\":%d,\"states\":%zu,\"seconds\":%.3f}\n", std::popcount(game.position.legal),
                lead + margin, states, watch.seconds());
  });
}

void playAlphaBeta(int depth) {
  AlphaBeta player(depth);
  answerRequests<Duel>([&](const Duel& game, Rng& rng) { return player.bestMove(game, rng); });
}

void playUct(int playouts) {
  answerRequests<Duel>([=](const Duel& game, Rng& rng) { return uct::bestMove(game, playouts, rng); });
}

}  // namespace

int main(int count, char** words) {
  const std::vector<std::string> args(words + 1, words + count);
  if (args.size() == 2 && args[0] == "playouts")
    timePlayouts(std::stol(args[1]));
  else if (!args.empty() && args[0] == "solve")
    solvePositions(args.size() > 1 ? std::stoi(args[1]) : 24);
  else if (args.size() == 1 && args[0] == "sweep")
    sweepPositions();
  else if (args.size() == 3 && args[0] == "bot" && args[1] == "ab")
    playAlphaBeta(std::stoi(args[2]));
  else if (args.size() == 3 && args[0] == "bot" && args[1] == "uct")
    playUct(std::stoi(args[2]));
  else {
    std::fputs(USAGE, stderr);
    return 2;
  }
}
