#pragma once

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// The integral of (F - G)^2, which is E|X - Y| - E|X - X'| / 2 - E|Y - Y'| / 2 for X from the head
// and Y from the truth. Each part is unbiased, so a perfect head averages zero.
inline double excess_crps(const StepEvidence& step) {
  double expected =
      mean_distance(step.draws, step.truth, step.ranks_in_truth) - step.draws.half_spread;
  if (step.draws.swamps(expected)) {
    expected = 0;
    for (const double value : step.truth.values)
      expected += step.draws.exact_crps(value) / step.truth.count();
  }
  return expected - step.truth.half_spread;
}

}  // namespace headbench::metrics
