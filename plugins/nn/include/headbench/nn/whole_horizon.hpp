// For heads that learn and draw all steps at once, with no rollout. Their networks have
// input_count(windows, windows.horizon) inputs.
#pragma once

#include "headbench/abi/head.h"
#include "headbench/nn/inputs.hpp"
#include "headbench/nn/trainer.hpp"

namespace headbench::nn {

// Each lane's loss, as in Examples.
using PathLoss = std::function<Lanes(Pass&, Tile inputs, ConstTile future, Streams&)>;

// An example for each window.
ExamplesOf path_examples(const PathLoss& loss);

// A lane's values may depend only on that lane's inputs and stream.
using DrawPath = std::function<Tile(Pass&, Tile inputs, Streams&)>;

// Writes all the rows that `draw` returns as one path.
void draw_whole_paths(const Host& host, const hb_sampling& sampling, const Parameters& parameters,
                      const DrawPath& draw);

}  // namespace headbench::nn
