// The reference program for Trigony with two players on the default board.
#include <cstdio>
#include <string>
#include <vector>

#include "protocol.hpp"
#include "stopwatch.hpp"
#include "trigony-game.hpp"
#include "uct.hpp"

namespace {

constexpr char USAGE[] = R"(trigony playouts GAMES    random games a second
trigony bot uct PLAYOUTS  an exec: bot
)";

void timePlayouts(long games) {
  long firstSeatPoints = 0;
  Rng rng;
  const Stopwatch watch;
  for (long done = 0; done < games; done++) {
    Trigony game;
    game.playOut(rng);
    firstSeatPoints += game.scores[0];
  }
  std::printf("{\"perSecond\":%.0f,\"firstSeatPoints\":%.3f}\n", games / watch.seconds(),
              double(firstSeatPoints) / games);
}

void playUct(int playouts) {
  answerRequests<Trigony>([=](const Trigony& game, Rng& rng) { return uct::bestMove(game, playouts, rng); });
}

}  // namespace

int main(int count, char** words) {
  const std::vector<std::string> args(words + 1, words + count);
  if (args.size() == 2 && args[0] == "playouts")
    timePlayouts(std::stol(args[1]));
  else if (args.size() == 3 && args[0] == "bot" && args[1] == "uct")
    playUct(std::stoi(args[2]));
  else {
    std::fputs(USAGE, stderr);
    return 2;
  }
}
