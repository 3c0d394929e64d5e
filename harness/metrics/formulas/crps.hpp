#pragma once

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// E|X - y| - E|X - X'| / 2. Leaving out self-pairs makes it unbiased for any number of draws.
inline double crps(const StepEvidence& step) {
  return step.draws.mean_distance(step.observed) - step.draws.half_spread;
}

}  // namespace headbench::metrics
