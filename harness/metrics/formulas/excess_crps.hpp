#pragma once

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// The integral of (F - G)^2, which is E|X - Y| - E|X - X'| / 2 - E|Y - Y'| / 2 for X from the head
// and Y from the truth. Each part is unbiased, so a perfect head averages zero.
inline double excess_crps(const StepEvidence& step) {
  return mean_distance(step.draws, step.truth, step.ranks_in_truth) - step.draws.half_spread -
         step.truth.half_spread;
}

}  // namespace headbench::metrics
