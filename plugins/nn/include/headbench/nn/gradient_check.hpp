#pragma once

#include <functional>

#include "headbench/nn/pass.hpp"

namespace headbench::nn {

// Compares backpropagation with finite differences of the loss summed over lanes, for up to 64
// weights of each layer. Returns the largest distance in a layer, relative to the gradient's norm.
// `loss` must use the same noise on every call.
double gradient_error(Parameters& parameters, const std::function<Lanes(Pass&)>& loss);

}  // namespace headbench::nn
