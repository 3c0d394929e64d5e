#pragma once

#include <cmath>

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

inline constexpr double tail_level = 0.01;

// The share of draws below the truth's 1% quantile.
inline double lower_tail(const StepEvidence& step) {
  double sum = 0;
  for (const Rank& rank : step.ranks_in_truth) {
    const double chance = rank.chance_between(0, tail_level, step.truth.count());
    if (chance == 0) break;
    sum += chance;
  }
  return sum / step.draws.count();
}

inline double upper_tail(const StepEvidence& step) {
  double sum = 0;
  for (auto rank = step.ranks_in_truth.rbegin(); rank != step.ranks_in_truth.rend(); ++rank) {
    const double chance = rank->chance_between(1 - tail_level, 1, step.truth.count());
    if (chance == 0) break;
    sum += chance;
  }
  return sum / step.draws.count();
}

inline Formula tail_error() {
  const auto of_step = [](const StepEvidence& step, Terms shares) {
    shares[0] = lower_tail(step);
    shares[1] = upper_tail(step);
  };
  const auto finish = [](MeanTerms shares) {
    return std::abs(shares[0] - tail_level) + std::abs(shares[1] - tail_level);
  };
  return {.of_step = of_step, .terms = 2, .finish = finish};
}

}  // namespace headbench::metrics
