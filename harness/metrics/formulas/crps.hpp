#pragma once

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// E|X - y| - E|X - X'| / 2. Leaving out self-pairs makes it unbiased for any number of draws.
inline double crps(const StepEvidence& step) {
  const double score = step.draws.mean_distance(step.observed) - step.draws.half_spread;
  return step.draws.swamps(score) ? step.draws.exact_crps(step.observed) : score;
}

}  // namespace headbench::metrics
