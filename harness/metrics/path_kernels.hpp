// The sums over pairs behind the scores of whole paths. Results are in the data's units.
#pragma once

#include "harness/metrics/evidence.hpp"

namespace headbench::metrics {

struct PathDistances {
  double to_point;  // E||X - point||
  double between;   // E||X - X'||
};

// A draw is paired with at most the 256 after it. That stays unbiased, and is linear in the draws.
PathDistances mean_path_distances(const Paths& paths, std::span<const float> point);

struct Variogram {
  std::vector<double> means;  // of sqrt|X_i - X_j|, for each pair of steps i < j
  double noise = 0;           // the sum of those means' variances; 0 for one path
};

Variogram variogram_of(const Paths& paths);

}  // namespace headbench::metrics
