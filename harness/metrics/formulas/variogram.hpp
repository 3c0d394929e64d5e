#pragma once

#include <algorithm>
#include <numeric>

#include "harness/metrics/metric.hpp"
#include "harness/metrics/path_kernels.hpp"

namespace headbench::metrics {

// The squared distance between two variograms of order 1/2, summed over both orders of each pair of
// steps, less what sampling noise adds to it.
inline double variogram_distance(const Variogram& own, std::span<const double> other_means,
                                 double other_noise) {
  const auto squared = [](double a, double b) { return (a - b) * (a - b); };
  const double distance = std::transform_reduce(own.means.begin(), own.means.end(),
                                                other_means.begin(), 0.0, std::plus(), squared);
  return 2 * (distance - own.noise - other_noise);
}

// Against the observed path (Scheuerer and Hamill, 2015).
inline Formula variogram() {
  return {.of_paths = [](const PathEvidence& evidence, Terms terms) {
    terms[0] =
        variogram_distance(variogram_of(evidence.paths), variogram_of(evidence.observed).means, 0);
  }};
}

// Against the truth's variogram. The summary is its noise, then its means.
inline Formula excess_variogram(size_t horizon) {
  const auto of_paths = [](const PathEvidence& evidence, Terms terms) {
    terms[0] = variogram_distance(variogram_of(evidence.paths), evidence.summary.subspan(1),
                                  evidence.summary[0]);
  };
  const auto summarise = [](const Paths& truth, std::span<double> summary) {
    const Variogram own = variogram_of(truth);
    summary[0] = own.noise;
    std::ranges::copy(own.means, summary.begin() + 1);
  };
  return {.of_paths = of_paths,
          .summary_size = 1 + horizon * (horizon - 1) / 2,
          .summarise_paths = summarise};
}

}  // namespace headbench::metrics
