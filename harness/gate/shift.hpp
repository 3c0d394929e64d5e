// The gate's tests: has a head's metric moved by more than contexts and seeds explain, or its cost?
#pragma once

#include "harness/analysis/entry.hpp"

namespace headbench::gate {

using analysis::Entry;
using statistics::Estimate;

struct Shift {
  std::string metric;
  double before = NAN, after = NAN;
  Estimate worsening;       // away from the goal; without an error if it cannot be tested
  double scale = NAN;       // what the smallest effect is a share of
  bool is_erratic = false;  // the candidate's seeds differ far more than earlier ones
};

// The metric that gives this one its scale, such as crps for excess_crps.
std::string scale_metric(const std::string& metric);

// Both entries need the metric, on one task. `earlier` nights help to judge the noise of seeds.
Shift measure_shift(const Entry& baseline, const Entry& candidate,
                    std::span<const Entry* const> earlier, const std::string& metric);

// How much longer the candidate takes than the baseline's cells on like hardware, as a phrase, or
// nothing if that is too little to report.
std::string slowdown(const Entry& baseline, const Entry& candidate);

}  // namespace headbench::gate
