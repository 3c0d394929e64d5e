// The gate's verdict on a whole night.
#pragma once

#include "harness/store/store.hpp"
#include "reports/gate.hpp"
#include "reports/table.hpp"

namespace headbench::reports {

struct CheckedPair {
  std::string dataset, head;
  Judgement judgement;
  std::string changes;  // since its last night without an alarm, or since the baseline
};

struct Check {
  std::string candidate, baseline;  // without a baseline, the nights before the candidate
  store::GateSettings settings;
  std::vector<CheckedPair> pairs;

  bool has_alarm() const;
  bool compared_any() const;
};

// `nights` ends with the candidate. Throws NothingToCompare if there is no other night.
Check check_night(const store::Store& store, std::span<const store::Night> nights,
                  const std::string& baseline, const store::GateSettings& settings);

Table check_table(const Check& check);
std::string to_junit(const Check& check);

// Such as "regression in crps: 0.52, not 0.48".
std::string sentence(const Observation& observation);

}  // namespace headbench::reports
