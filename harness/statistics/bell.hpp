#pragma once

#include <span>

namespace headbench::statistics {

// The excess crps of the normal law that has these ascending values' mean and variance: how much
// shape there is for a head to miss.
double distance_from_bell(std::span<const float> sorted);

}  // namespace headbench::statistics
