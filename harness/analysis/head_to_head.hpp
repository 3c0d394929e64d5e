// Two heads against each other, on every metric.
#pragma once

#include "harness/analysis/leaderboard.hpp"

namespace headbench::analysis {

struct MetricComparison : Comparison {
  std::string metric;
  Estimate difference;  // first minus second
};

struct HeadToHead {
  const Leaderboard& leaderboard;
  const Placing& first;
  const Placing& second;
  std::vector<MetricComparison> by_metric = {};
  Words notes = {};  // which is better, and what is wrong with each
};

// One for each dataset that has scores of both; the last one's notes name the others. Throws
// InputError for an unknown head, and NothingToCompare without such a dataset.
std::vector<HeadToHead> head_to_head(const std::vector<Leaderboard>& leaderboards,
                                     const std::string& first, const std::string& second);

}  // namespace headbench::analysis
