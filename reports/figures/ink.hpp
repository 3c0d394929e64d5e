// A head's look and name in figures.
#pragma once

#include <map>

#include "harness/common/text.hpp"

namespace headbench::reports {

struct Ink {
  const char* colour;
  int point_type = 7;  // gnuplot's
};

inline constexpr Ink black{"000000", 2};
inline constexpr Ink grey{"7d8590", 2};

// A figure shows no more, so that each has a colour of its own.
inline constexpr size_t most_heads = 16;

// Variants with long names go by the values in which they differ, as "mdn: relu, 0.01", since any
// cut might leave them alike. Returns a sentence that says so, or nothing.
std::string abbreviate(Words& names);

// Gives a head and its variants one colour in all figures of a results file, where none in the same
// figure has that already.
class Palette {
 public:
  explicit Palette(const Words& heads_by_age);

  // For `most_heads` at most.
  std::vector<Ink> inks(const Words& heads) const;

 private:
  std::map<std::string, size_t> ages_;  // by the name before any options
};

}  // namespace headbench::reports
