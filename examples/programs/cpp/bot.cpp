// A bot program: one JSON request a line on stdin, one JSON answer a line on stdout. Log to stderr.
#include <iostream>

#include "choose.h"

int main() {
  for (std::string line; std::getline(std::cin, line);) {
    // The move is given back as it came, in its quotes. std::endl flushes.
    std::cout << "{\"move\":" << choose(Json{line}).text << "}" << std::endl;
  }
}
