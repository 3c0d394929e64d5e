#pragma once

#include "harness/metrics/metric.hpp"
#include "harness/metrics/path_kernels.hpp"

namespace headbench::metrics {

// CRPS for whole paths: E||X - y|| - E||X - X'|| / 2, over distinct pairs.
inline Formula energy() {
  return {.of_paths = [](const PathEvidence& evidence, Terms terms) {
    const auto [to_point, between] = mean_path_distances(evidence.paths, evidence.observed.values);
    terms[0] = to_point - between / 2;
  }};
}

}  // namespace headbench::metrics
