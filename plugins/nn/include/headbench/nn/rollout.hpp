// Makes paths from a model of one step, by feeding each step back into the context.
#pragma once

#include <functional>

#include "headbench/abi/head.h"
#include "headbench/host.hpp"
#include "headbench/nn/inputs.hpp"

namespace headbench::nn {

// Draws the value that follows each lane's context.
using DrawNext = std::function<Lanes(Tile context, const Places&, Streams&)>;

// Feeds each path its own draws.
void roll_out(const Host& host, const hb_sampling& sampling, const DrawNext& draw_next);

// Feeds every path the mean forecast, which understates the spread of all steps but the first.
// The mean is that of 64 draws keyed by `model_key`, so that it is a property of the model.
void roll_out_on_mean(const Host& host, const hb_sampling& sampling, const DrawNext& draw_next,
                      Key model_key);

}  // namespace headbench::nn
