// A head's metric over the nights, with the gate's verdict on each.
#pragma once

#include "harness/gate/gate.hpp"
#include "harness/store/store.hpp"

namespace headbench::gate {

struct HistoryPoint {
  std::string label;
  Estimate estimate;  // NaN on a night when it failed
  size_t seeds = 0;
  Verdict verdict = Verdict::unchanged;  // the gravest over the gate's metrics
  std::string remark;                    // the metric or the reason behind the verdict
  std::string changes;                   // of plugin, options or machine since the night before
  bool starts_task = false;              // its score cannot be compared with those before it

  bool is_regression() const { return verdict == Verdict::regression; }
};

struct History {
  std::string dataset, head, metric;
  std::vector<HistoryPoint> points;  // oldest first; only the nights that ran this pair
};

// An empty `metric` is the one that ranks the dataset. Time grows with `last_nights`.
History read_history(const store::Store& store, const std::string& dataset, const std::string& head,
                     const std::string& metric = "", size_t last_nights = SIZE_MAX);

}  // namespace headbench::gate
