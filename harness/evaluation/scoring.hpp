// Scores any source of draws on a benchmark, a chunk of contexts at a time.
#pragma once

#include "harness/evaluation/benchmark.hpp"

namespace headbench::evaluation {

using DrawChunk = std::function<host::Draws(const Chunk&)>;

// Fills in the cell's metrics and examples, and leaves it unranked if it beats the truth.
void score_test(const Benchmark& benchmark, const DrawChunk& draw, store::Cell& cell);

// The ranking metric on the validation contexts.
double score_validation(const Benchmark& benchmark, const DrawChunk& draw);

// Adds the metrics of a head's scaled log density at each test context's first observed value.
void score_density(const Benchmark& benchmark, std::span<const float> log_densities,
                   store::Cell& cell);

}  // namespace headbench::evaluation
