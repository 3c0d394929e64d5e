// The gate's verdicts on all nights of one pair.
#pragma once

#include "harness/gate/judgement.hpp"
#include "harness/statistics/estimate.hpp"
#include "harness/store/store.hpp"

namespace headbench::gate {

struct HistoryPoint {
  std::string label;
  statistics::Estimate estimate;  // as on that night's leaderboard; NaN if it failed
  size_t seeds = 0;
  bool diverges = false;
  Verdict verdict = Verdict::trial;  // the gravest over the gate's metrics
  std::string remark;                // the metric or the reason behind the verdict
  std::string changes;               // of plugin, options or machine since the night before
  bool starts_task = false;          // its score cannot be compared with the one before it
};

struct History {
  std::string dataset, head, metric;
  std::vector<HistoryPoint> points;  // oldest first; only the nights and trials that ran this pair
};

// Over these of the store's nights. An empty `metric` is the one that ranks the dataset.
History read_history(const store::Store& store, std::span<const Night> nights,
                     const std::string& dataset, const std::string& head,
                     const std::string& metric = "");

}  // namespace headbench::gate
