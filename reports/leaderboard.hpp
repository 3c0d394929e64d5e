// One dataset's heads in order of merit.
#pragma once

#include "harness/statistics/estimate.hpp"
#include "harness/store/store.hpp"

namespace headbench::reports {

// A head with its cells, one for each seed.
struct Entry {
  std::string head;
  std::vector<store::Cell> cells;
  size_t rank = 0;  // from 1; 0 for the truth, and for a head that has failed

  bool is_truth() const { return head == store::truth_head; }

  // The first failed cell. One is enough to leave a head without scores: it may have been the
  // worst.
  const store::Cell* failure() const;

  // The mean over seeds, with an error that covers contexts and seeds.
  statistics::Estimate estimate(const std::string& metric, const std::string& slice = "all",
                                size_t step = 0) const;
};

struct Leaderboard {
  explicit Leaderboard(store::Standing standing);

  std::string dataset;
  store::Properties task;
  std::string ranking_metric;
  std::vector<Entry> entries;  // the truth, the ranked heads, then the rest
  std::vector<store::Cell> outdated;

  // Of all entries, in the registry's order.
  std::vector<std::string> metric_names() const;
};

}  // namespace headbench::reports
