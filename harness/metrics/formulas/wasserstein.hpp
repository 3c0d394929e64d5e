#pragma once

#include <cmath>

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// The area between the two empirical quantile functions.
inline double wasserstein(const StepEvidence& step) {
  const std::vector<double>& truth = step.truth.values;
  // On a line of length m n, each of the m draws covers n and each of the n true draws covers m.
  const size_t m = step.draws.values.size();
  const size_t n = truth.size();
  size_t next = 0;
  size_t uncovered = 0;  // of the true draw before `next`
  double area = 0;
  for (const double draw : step.draws.values) {
    const size_t carried = std::min(uncovered, n);
    const size_t whole = (n - carried) / m;
    const size_t rest = (n - carried) % m;
    double whole_sum = 0;
    if (carried > 0) area += static_cast<double>(carried) * std::abs(draw - truth[next - 1]);
    for (size_t i = 0; i < whole; ++i) whole_sum += std::abs(draw - truth[next++]);
    if (rest > 0) area += static_cast<double>(rest) * std::abs(draw - truth[next++]);
    area += static_cast<double>(m) * whole_sum;
    uncovered = rest > 0 ? m - rest : uncovered - carried;
  }
  return area / static_cast<double>(m * n);
}

}  // namespace headbench::metrics
