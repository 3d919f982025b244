// Just enough JSON for the arena's requests, which have no spaces between their parts.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// A value, as a view of the line that it stands in.
struct Json {
  std::string_view text;

  double number() const { return std::stod(std::string(text)); }

  // The values of a list, or the keys and values of an object in turn.
  std::vector<Json> items() const {
    std::vector<Json> found;
    bool isQuoted = false;
    int depth = 0;
    for (size_t start = 1, at = 1; at < text.size(); at++) {
      const char symbol = text[at];
      if (symbol == '\\') at++;
      if (symbol == '"') isQuoted = !isQuoted;
      if (isQuoted) continue;
      depth += (symbol == '[' || symbol == '{') - (symbol == ']' || symbol == '}');
      if (depth < 0 || (depth == 0 && (symbol == ',' || symbol == ':'))) {
        if (at > start) found.push_back({text.substr(start, at - start)});
        start = at + 1;
      }
    }
    return found;
  }

  Json operator[](const std::string& key) const {
    const std::vector<Json> parts = items();
    for (size_t at = 0; at + 1 < parts.size(); at += 2) {
      if (parts[at].text == '"' + key + '"') return parts[at + 1];
    }
    throw std::out_of_range("The request has no " + key);
  }
};
