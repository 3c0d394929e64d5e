#pragma once

#include <algorithm>
#include <cmath>

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

inline double pinball(double level, double forecast, double observed) {
  return std::max(level * (observed - forecast), (1 - level) * (forecast - observed));
}

// GluonTS's mean weighted quantile loss at levels 0.1 to 0.9, with its choice of sample quantile.
inline Formula wql() {
  const auto of_step = [](const StepEvidence& step, Terms terms) {
    for (int tenth = 1; tenth <= 9; ++tenth) {
      const double level = tenth / 10.0;
      const auto nearest = static_cast<size_t>(std::rint(level * (step.draws.count() - 1)));
      terms[0] += 2 * pinball(level, step.draws.values[nearest], step.observed) / 9;
    }
    terms[1] = step.observed == step.series.zero ? 0 : std::abs(step.observed);
  };
  return {
      .of_step = of_step, .terms = 2, .finish = ratio, .undefined = "every observed value is 0"};
}

}  // namespace headbench::metrics
