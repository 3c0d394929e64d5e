// The ways from a network of some steps to paths over the whole horizon.
#pragma once

#include "headbench/nn/inputs/batch.hpp"
#include "headbench/nn/training/trainer.hpp"

namespace headbench::nn {

enum class Strategy {
  rollout,          // one step at a time, each path fed its own draws
  rollout_on_mean,  // each fed the mean forecast, which understates the spread after the first step
  whole_horizon,    // all steps at once
  quantiles,        // all steps' quantiles at once, joined as QuantilePaths does
};

inline size_t steps_ahead(Strategy strategy, const hb_windows& windows) {
  return strategy >= Strategy::whole_horizon ? windows.horizon : 1;
}

using PathLoss = std::function<Lanes(Pass&, const Batch&, Streams&)>;

// An example for each window, or for a rollout one for each step of its horizon that has a value.
ExamplesOf path_examples(const PathLoss& loss, const Framing& framing);

// Up to 65,536 of those examples' first targets, as a loss gets them, in ascending order.
std::vector<float> training_targets(const hb_windows& train, const Framing& framing);

// One trained network.
struct Member {
  const Parameters& parameters;
  std::function<Tile(Pass&, const Batch&, Streams&)> draw;
};

// Each path comes from one of the members, chosen at random.
struct Drawing {
  const Host& host;
  const hb_sampling& sampling;
  const Framing& framing;
  std::span<const Member> members;
};

// With a `mean_key`, what is fed back is the mean of 64 draws that it keys.
void roll_out(const Drawing& drawing, std::optional<Key> mean_key = {});

// Writes all the rows that a member draws, which may be several horizons, as one path.
void draw_whole_paths(const Drawing& drawing);

// The step of a batch that stands for a row of the horizon, which differs after a clock change.
size_t step_for_row(const hb_windows& windows, size_t window, size_t row);

}  // namespace headbench::nn
