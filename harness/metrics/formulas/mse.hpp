#pragma once

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// Of the mean of the draws.
inline double mse(const StepEvidence& step) {
  const double error = step.draws.mean - step.observed;
  return error * error;
}

}  // namespace headbench::metrics
