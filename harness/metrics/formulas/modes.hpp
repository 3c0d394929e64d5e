#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// The most peaks that a sliding window of any of four widths finds in the histogram of the draws,
// counting only those that stand clear of its noise.
inline double modes(const StepEvidence& step) {
  constexpr size_t bins = 64;
  constexpr size_t widest = 16;
  // Anscombe's root of a count has a deviation of 1/2, so this is 3.4 standard errors of a
  // difference.
  constexpr float clear = 2.4F;
  const auto root = [](float count) { return std::sqrt(count + 0.375F); };
  const double lowest = step.draws.quantile(0.02);
  const double highest = step.draws.quantile(0.98);
  if (lowest == highest) return 1;

  // below[widest + i] is the number of draws in the first i bins.
  std::array<float, bins + 2 * widest + 1> below{};
  const double bins_per_unit = (bins - 1) / (highest - lowest);
  for (const double draw : step.draws.values) {
    if (draw < lowest || draw > highest) continue;
    below[widest + 1 + static_cast<size_t>((draw - lowest) * bins_per_unit)] += 1;
  }
  for (size_t i = 1; i < below.size(); ++i) below[i] += below[i - 1];

  int most = 1;
  for (size_t window = 2; window <= widest; window *= 2) {
    int peaks = 0;
    // While descending, heights are negated, so that a valley is found as a peak is.
    float direction = -1;
    float extreme = -root(0);
    for (size_t end = widest; end <= widest + bins + window; end += window / 2) {
      const float height = direction * root(below[end] - below[end - window]);
      extreme = std::max(extreme, height);
      if (extreme - height < clear) continue;
      direction = -direction;
      extreme = -height;
      peaks += direction > 0;
    }
    most = std::max(most, peaks);
  }
  return most;
}

}  // namespace headbench::metrics
