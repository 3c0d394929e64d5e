#pragma once

#include "harness/metrics/formulas/mse.hpp"
#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// Errors of single draws. They reward too little spread.
inline double sample_mae(const StepEvidence& step) {
  return step.draws.mean_distance(step.observed);
}

inline double sample_mse(const StepEvidence& step) {
  return mse(step) + step.draws.variance * (1 - 1 / step.draws.count());
}

}  // namespace headbench::metrics
