// Keeps a few contexts' draws for figures.
#pragma once

#include "harness/model/examples.hpp"
#include "harness/task/task.hpp"

namespace headbench::scoring {

// Test contexts chosen from the dataset alone, with what was observed but no draws yet.
Examples choose_examples(const Task& task);

// Fills in those of the examples that lie in the chunk.
void keep_draws(const Chunk& chunk, const Draws& draws, Examples& examples);

// From steps x draws, each step ascending.
void keep_quantiles(std::span<const float> sorted, Example& example);

// From a trace of its context, with `denoising_stages` paths for each draw.
void keep_denoising(const Draws& trace, Example& example);

}  // namespace headbench::scoring
