#pragma once

#include <string>

namespace headbench::evaluation {

// One of several runs that share a label's cells, which are dealt out in turn.
struct Shard {
  size_t number = 1, count = 1;

  bool holds(size_t position) const { return position % count == number - 1; }
};

// From "I/N". Throws InputError.
Shard parse_shard(const std::string& text);

}  // namespace headbench::evaluation
