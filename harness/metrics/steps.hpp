#pragma once

#include <span>
#include <vector>

namespace headbench::metrics {

// Turns draws x steps into steps x draws, each step ascending.
std::vector<float> sort_steps(std::span<const float> draws, size_t horizon);

}  // namespace headbench::metrics
