// Scores any source of draws on a benchmark, a chunk of contexts at a time.
#pragma once

#include "harness/evaluation/benchmark.hpp"

namespace headbench::evaluation {

struct DrawSource {
  std::function<host::Draws(const Chunk&)> draws;
  // Of the first observed value of each test context; empty without a density.
  std::vector<float> log_densities = {};
};

// Slices are scored for the test contexts alone.
std::vector<store::MetricScores> score(const Benchmark& benchmark, const ContextSet& set,
                                       const DrawSource& source);

}  // namespace headbench::evaluation
