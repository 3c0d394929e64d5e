// The gate's verdict on all that one night was to hold.
#pragma once

#include "harness/gate/judgement.hpp"
#include "harness/store/store.hpp"

namespace headbench::gate {

using Pair = std::pair<std::string, std::string>;  // dataset and head

// Those that the night has or planned, and those of `baseline` or else of earlier nights like it,
// unless their absence has been accepted. With each, what the night lacks of it, if anything.
std::map<Pair, std::string> expected_pairs(const store::Store& store, const std::string& candidate,
                                           const std::string& baseline);

struct CheckedPair {
  std::string dataset, head;
  Judgement judgement;     // with the gravest observation first
  std::string changes;     // since its last night without an alarm, or since the baseline
  std::string since = {};  // the first of the nights on end that have raised an alarm, if earlier
};

struct Check {
  std::string candidate, baseline;  // without a baseline, the nights before the candidate
  GateSettings settings;
  std::vector<CheckedPair> pairs;
  std::string later_trial;  // that was passed over for the candidate

  bool has_alarm() const;
  // Whether any pair was compared or accepted.
  bool settled_any() const;
  bool passes() const;
};

// The candidate is one of the store's nights or trials.
Check check_night(const store::Store& store, const std::string& candidate,
                  const std::string& baseline, const GateSettings& settings);

// Such as "regression in crps: 0.52, not 0.48".
std::string sentence(const Observation& observation);

}  // namespace headbench::gate
