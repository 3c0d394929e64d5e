// The ways from a network of some steps to paths over the whole horizon.
#pragma once

#include <optional>

#include "headbench/nn/training/trainer.hpp"

namespace headbench::nn {

enum class Strategy {
  rollout,          // one step at a time, each path fed its own draws
  rollout_on_mean,  // each fed the mean forecast, which understates the spread after the first step
  whole_horizon,    // all steps at once
};

inline size_t steps_ahead(Strategy strategy, const hb_windows& windows) {
  return strategy == Strategy::whole_horizon ? windows.horizon : 1;
}

// Each lane's loss, as in Examples. `future` has a row for each step ahead.
using PathLoss = std::function<Lanes(Pass&, Tile inputs, ConstTile future, Streams&)>;

// A row for each step ahead. A lane's values may depend only on that lane's inputs and stream.
using DrawPath = std::function<Tile(Pass&, Tile inputs, Streams&)>;

// An example for each window, or for a rollout one for each step of its horizon.
ExamplesOf path_examples(const PathLoss& loss, Strategy strategy = Strategy::whole_horizon);

// With a `mean_key`, what is fed back is the mean of 64 draws that it keys.
void roll_out(const Host& host, const hb_sampling& sampling, const Parameters& parameters,
              const DrawPath& draw, std::optional<Key> mean_key = {});

// Writes all the rows that `draw` returns as one path.
void draw_whole_paths(const Host& host, const hb_sampling& sampling, const Parameters& parameters,
                      const DrawPath& draw);

}  // namespace headbench::nn
