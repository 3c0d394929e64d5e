// Keeps a few contexts' draws for figures.
#pragma once

#include "harness/model/examples.hpp"
#include "harness/task/task.hpp"

namespace headbench::scoring {

// Of the truth's first step, from steps x draws with each step ascending.
double shape_of(std::span<const float> sorted, size_t horizon);

// Test contexts chosen from the dataset alone, with what was observed but no draws yet. On a
// simulator, given each one's `shapes`, the one with the most shape and the median one. On real
// data, the median one by how far the series moves.
Examples choose_examples(const Task& task, std::span<const double> shapes);

// Follows a cell's draws as they are scored.
class ExampleKeeper {
 public:
  ExampleKeeper(const Task& task, Examples chosen) : task_(task), examples_(std::move(chosen)) {}

  // `losses` has each of the chunk's contexts' score.
  void add(const Chunk& chunk, const Draws& draws, std::span<const double> losses);
  Examples finish();

 private:
  const Task& task_;
  Examples examples_;
  std::optional<Example> worst_;
  double worst_loss_ = -HUGE_VAL;
};

// Enough for a smooth density, unless the run is small or the horizon long.
size_t draws_for_figures(const Task& task);

// Takes the chosen contexts' quantiles from so many further draws, if the scored ones were fewer.
void draw_more(const Task& task, const Sampler& sampler, size_t draws, uint64_t seed,
               Examples& examples);

// From a trace of its context, with `denoising_stages` paths for each draw.
void keep_denoising(const Draws& trace, Example& example);

}  // namespace headbench::scoring
