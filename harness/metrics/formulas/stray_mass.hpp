#pragma once

#include <algorithm>
#include <cmath>

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// A sample's 99% highest-density region: all values that have k of its draws within some reach.
// The reach is the one that 99% of its own draws need, so a new draw falls outside 1% of the time.
namespace dense_region {

inline size_t neighbours(const Sorted& sample) {
  return static_cast<size_t>(std::ceil(std::sqrt(sample.count()) / 3));
}

inline double reach(const Sorted& sample) {
  const std::vector<double>& x = sample.values;
  const size_t k = neighbours(sample);
  // A draw and its k nearest neighbours are consecutive, with the draw at some place among them.
  thread_local std::vector<double> needed;
  needed.assign(x.size(), INFINITY);
  for (size_t place = 0; place <= k; ++place) {
    double* own = &needed[place];
    for (size_t first = 0; first + k < x.size(); ++first) {
      const double draw = x[first + place];
      own[first] = std::min(own[first], std::max(draw - x[first], x[first + k] - draw));
    }
  }
  const auto outliers = std::max<ptrdiff_t>((std::ssize(x) + 1) / 100, 1);
  std::ranges::partial_sort(needed, needed.begin() + outliers, std::greater());
  return needed[outliers - 1];
}

inline double share_outside(const Sorted& points, const Sorted& sample, double reach) {
  const std::vector<double>& x = sample.values;
  const size_t k = neighbours(sample);
  const auto end = points.values.end();
  auto next = points.values.begin();
  ptrdiff_t outside = 0;
  double covered = -HUGE_VAL;
  for (size_t first = 0; first + k <= x.size(); ++first) {
    const double from = x[first + k - 1] - reach;
    const double to = x[first] + reach;
    if (from > to) continue;
    if (from > covered) {
      const auto gap = std::upper_bound(next, end, covered);
      next = std::lower_bound(gap, end, from);
      outside += next - gap;
    }
    covered = to;
  }
  return static_cast<double>(outside + (end - std::upper_bound(next, end, covered))) /
         points.count();
}

}  // namespace dense_region

// The share of the head's draws outside the truth's region.
inline Formula stray_mass() {
  Formula formula = mean_of([](const StepEvidence& step) {
    return dense_region::share_outside(step.draws, step.truth, step.summary[0]);
  });
  formula.summary_size = 1;
  formula.summarise_step = [](const Sorted& truth, std::span<double> summary) {
    summary[0] = dense_region::reach(truth);
  };
  return formula;
}

// The share of the true draws outside the head's region.
inline double missed_mass(const StepEvidence& step) {
  return dense_region::share_outside(step.truth, step.draws, dense_region::reach(step.draws));
}

}  // namespace headbench::metrics
