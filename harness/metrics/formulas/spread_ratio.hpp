#pragma once

#include <cmath>

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// Variances are pooled before the root is taken, since a sample's deviation is biased low.
inline Formula spread_ratio() {
  const auto of_step = [](const StepEvidence& step, Terms variances) {
    variances[0] = step.draws.variance;
    variances[1] = step.truth.variance;
  };
  return {.of_step = of_step,
          .terms = 2,
          .finish = [](MeanTerms variances) { return std::sqrt(variances[0] / variances[1]); },
          .undefined = "the truth has no spread"};
}

}  // namespace headbench::metrics
