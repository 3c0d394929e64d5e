// Each head across two or more datasets.
#pragma once

#include "harness/analysis/leaderboard.hpp"

namespace headbench::analysis {

// With its 95% interval over datasets.
struct Interval {
  double value = NAN, low = NAN, high = NAN;
};

struct Summary {
  std::string head;
  size_t ranked_on = 0;
  Interval win_rate;
  Interval skill;  // against climatology; none unless both are ranked on every dataset
};

// The highest win rate first.
std::vector<Summary> summarise(const std::vector<Leaderboard>& leaderboards);

}  // namespace headbench::analysis
