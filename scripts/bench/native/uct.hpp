// Plain UCT with uniform playouts, for two players.
#pragma once
#include <algorithm>
#include <cmath>
#include <vector>

#include "rng.hpp"

namespace uct {

constexpr float EXPLORATION = 0.7f;
// Above any visited child's, so that each is tried once first.
constexpr float UNVISITED_URGENCY = 9;

struct Node {
  int move;
  int firstChild = -1;
  int children = 0;
  int visits = 0;
  // For the player who made `move`. A draw counts half.
  float wins = 0;
};

using Tree = std::vector<Node>;

template <class Game>
void expand(Tree& tree, int parent, const Game& game, Rng& rng) {
  int moves[Game::MAX_MOVES];
  const int count = game.listMoves(moves);
  rng.shuffle(moves, count);
  tree[parent].firstChild = tree.size();
  tree[parent].children = count;
  for (int i = 0; i < count; i++) tree.push_back({moves[i]});
}

inline int mostUrgentChild(const Tree& tree, const Node& parent) {
  const float logVisits = std::log(float(parent.visits + 1));
  float highest = -1;
  int chosen = 0;
  for (int child = parent.firstChild; child < parent.firstChild + parent.children; child++) {
    const Node& node = tree[child];
    const float urgency =
        node.visits ? node.wins / node.visits + EXPLORATION * std::sqrt(logVisits / node.visits) : UNVISITED_URGENCY;
    if (urgency > highest) highest = urgency, chosen = child;
  }
  return chosen;
}

template <class Game>
int bestMove(const Game& root, int playouts, Rng& rng) {
  struct Step {
    int node, mover;
  };
  Tree tree{{-1}};
  for (int done = 0; done < playouts; done++) {
    Game game = root;
    std::vector<Step> path{{0, 0}};
    for (int at = 0; at == 0 || tree[at].visits;) {
      if (tree[at].firstChild < 0) expand(tree, at, game, rng);
      if (!tree[at].children) break;
      at = mostUrgentChild(tree, tree[at]);
      path.push_back({at, game.turn});
      game.play(tree[at].move);
    }
    game.playOut(rng);
    const float firstSeatWins = game.scores[0] > game.scores[1] ? 1 : game.scores[0] < game.scores[1] ? 0 : 0.5f;
    for (const auto [node, mover] : path) {
      tree[node].visits++;
      tree[node].wins += mover ? 1 - firstSeatWins : firstSeatWins;
    }
  }
  const auto first = tree.begin() + tree[0].firstChild;
  return std::ranges::max_element(first, first + tree[0].children, {}, &Node::visits)->move;
}

}  // namespace uct
