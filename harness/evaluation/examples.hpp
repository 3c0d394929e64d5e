// Keeps a few contexts' draws for figures.
#pragma once

#include "harness/evaluation/benchmark.hpp"

namespace headbench::evaluation {

// Test contexts chosen from the dataset alone, with what was observed but no draws yet.
store::Examples choose_examples(const Benchmark& benchmark);

// Fills in those of the cell's examples that lie in the chunk.
void keep_draws(const Benchmark& benchmark, const Chunk& chunk, std::span<const float> draws,
                store::Cell& cell);

// Adds the stages of denoising to the cell's first example, for a head with trace/1.
void keep_denoising(const Task& task, host::Worker& head, store::Cell& cell);

}  // namespace headbench::evaluation
