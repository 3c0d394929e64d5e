#pragma once

#include <span>

namespace headbench::statistics {

// How unlike a bell these ascending values are, whatever their scale: near 0 for a normal law, and
// highest for several bumps of like size.
double unlikeness_to_bell(std::span<const float> sorted);

}  // namespace headbench::statistics
