// The gate's verdicts on stored results: on all pairs of one night, and on all nights of one pair.
#pragma once

#include "harness/gate/gate.hpp"

namespace headbench::gate {

struct CheckedPair {
  std::string dataset, head;
  Judgement judgement;
  std::string changes;  // since its last night without an alarm, or since the baseline
};

struct Check {
  std::string candidate, baseline;  // without a baseline, the nights before the candidate
  GateSettings settings;
  std::vector<CheckedPair> pairs;

  bool has_alarm() const;
  bool compared_any() const;
};

// `nights` ends with the candidate. Throws NothingToCompare if there is no other night.
Check check_night(const store::Store& store, std::span<const Night> nights,
                  const std::string& baseline, const GateSettings& settings);

// Such as "regression in crps: 0.52, not 0.48".
std::string sentence(const Observation& observation);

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
