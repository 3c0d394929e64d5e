#pragma once

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// Of the central interval, by the observed value's rank, so that a perfect head gets `level` with
// any number of draws, and at a point mass.
inline Formula coverage(double level) {
  return mean_of([=](const StepEvidence& step) {
    return step.observed_rank.chance_between((1 - level) / 2, (1 + level) / 2, step.draws.count());
  });
}

inline Formula width(double level) {
  return mean_of([=](const StepEvidence& step) {
    return step.draws.quantile((1 + level) / 2) - step.draws.quantile((1 - level) / 2);
  });
}

}  // namespace headbench::metrics
