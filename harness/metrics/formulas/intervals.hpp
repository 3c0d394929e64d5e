#pragma once

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// Of the central interval, by the observed value's rank, so that a perfect head gets `level` with
// any number of draws, and at a point mass.
inline Formula coverage(double level) {
  const double from = (1 - level) / 2, to = (1 + level) / 2;
  const auto of_step = [=](const StepEvidence& step) -> double {
    if (step.levels.empty()) return step.observed_rank.chance_between(from, to, step.draws.count());
    return step.quantile(from) <= step.observed && step.observed <= step.quantile(to) ? 1 : 0;
  };
  return mean_of(of_step, std::vector{from, to});
}

inline Formula width(double level) {
  const double from = (1 - level) / 2, to = (1 + level) / 2;
  return mean_of([=](const StepEvidence& step) { return step.quantile(to) - step.quantile(from); },
                 std::vector{from, to});
}

}  // namespace headbench::metrics
