// The gate's test: has one metric of one head moved by more than contexts and seeds explain?
#pragma once

#include "reports/entry.hpp"

namespace headbench::reports {

struct Shift {
  std::string metric;
  double before = NAN, after = NAN;
  statistics::Estimate worsening;  // away from the goal; without an error if it cannot be tested
  double scale = NAN;              // what the smallest effect is a share of
  bool is_erratic = false;         // the candidate's seeds differ far more than earlier ones
};

// The metric that gives this one its scale, such as crps for excess_crps.
std::string scale_metric(const std::string& metric);

// Both entries need the metric, on one task. `earlier` nights help to judge the noise of seeds.
Shift measure_shift(const Entry& baseline, const Entry& candidate,
                    std::span<const Entry* const> earlier, const std::string& metric);

}  // namespace headbench::reports
