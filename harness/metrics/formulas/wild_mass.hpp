#pragma once

#include <algorithm>

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// The share of draws that lie over five ranges beyond all of the data and the truth. The second
// term is what those add to the mean square of the draws, in squared ranges.
inline Formula wild_mass() {
  const auto of_step = [](const StepEvidence& step, Terms terms) {
    double lowest = step.series.lowest, highest = step.series.highest;
    if (step.truth.count() > 0) {
      lowest = std::min(lowest, step.truth.values.front());
      highest = std::max(highest, step.truth.values.back());
    }
    // Only a constant series spans less than two of its scale's deviations.
    const double range = std::max(highest - lowest, 2 * step.series.deviation);
    const auto add_if_wild = [&](double draw) {
      const double ranges = std::max(draw - highest, lowest - draw) / range;
      if (!(ranges > 5)) return false;
      terms[0] += 1 / step.draws.count();
      terms[1] += ranges * ranges / step.draws.count();
      return true;
    };
    const std::vector<double>& draws = step.draws.values;
    const auto first_tame = std::ranges::find_if_not(draws, add_if_wild);
    for (auto end = draws.end(); end != first_tame && add_if_wild(end[-1]);) --end;
  };
  return {.of_step = of_step, .terms = 2, .levels = std::vector<double>()};
}

}  // namespace headbench::metrics
