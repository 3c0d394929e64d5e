#pragma once

#include <cmath>

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// The share of the rank histogram that would have to move to make it flat. Its terms are the bins.
inline Formula calibration_error() {
  static constexpr int bins = 10;
  static constexpr double flat = 1.0 / bins;
  const auto of_step = [](const StepEvidence& step, Terms shares) {
    for (int bin = 0; bin < bins; ++bin) {
      shares[bin] =
          step.observed_rank.chance_between(bin * flat, (bin + 1) * flat, step.draws.count());
    }
  };
  const auto finish = [](MeanTerms shares) {
    double distance = 0;
    for (const double share : shares) distance += std::abs(share - flat) / 2;
    return distance;
  };
  return {.of_step = of_step, .terms = bins, .finish = finish};
}

}  // namespace headbench::metrics
