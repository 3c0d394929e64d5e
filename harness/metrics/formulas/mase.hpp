#pragma once

#include "harness/metrics/formulas/mae.hpp"
#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// The mean of an error over the seasonal naive one, where that is not zero. The second term is the
// share of such contexts.
inline Formula scaled(double (*error)(const StepEvidence&), std::vector<double> levels) {
  const auto of_step = [=](const StepEvidence& step, Terms terms) {
    if (!(step.series.naive_error > 0)) return;
    terms[0] = error(step) / step.series.naive_error;
    terms[1] = 1;
  };
  return {.of_step = of_step,
          .terms = 2,
          .finish = ratio,
          .undefined = "no series changes over a season before its test windows",
          .levels = std::move(levels)};
}

inline Formula mase() { return scaled(mae, {0.5}); }

}  // namespace headbench::metrics
