#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

inline double pinball(double level, double forecast, double observed) {
  return std::max(level * (observed - forecast), (1 - level) * (forecast - observed));
}

inline constexpr std::array deciles{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9};

// Twice their mean pinball loss, with GluonTS's choice of sample quantile.
inline double decile_loss(const StepEvidence& step) {
  double loss = 0;
  for (const double level : deciles) {
    const size_t place = step.levels.empty()
                             ? static_cast<size_t>(std::rint(level * (step.draws.count() - 1)))
                             : place_of(level, step.levels);
    loss += 2 * pinball(level, step.draws.values[place], step.observed) / 9;
  }
  return loss;
}

// GluonTS's mean weighted quantile loss.
inline Formula wql() {
  const auto of_step = [](const StepEvidence& step, Terms terms) {
    terms[0] = decile_loss(step);
    terms[1] = step.observed == step.series.zero ? 0 : std::abs(step.observed);
  };
  return {.of_step = of_step,
          .terms = 2,
          .finish = ratio,
          .undefined = "every observed value is 0",
          .levels = std::vector(deciles.begin(), deciles.end())};
}

}  // namespace headbench::metrics
