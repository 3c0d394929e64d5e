// The gate's verdict on a whole night.
#pragma once

#include "harness/gate/gate.hpp"
#include "harness/store/store.hpp"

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

}  // namespace headbench::gate
