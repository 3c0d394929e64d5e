// Element-wise steps between dense layers. All tiles of a call have the same shape.
#pragma once

#include "headbench/simd/tile.hpp"

namespace headbench::simd {

// Replaces x by x * sigmoid(x), and writes the derivative unless `slopes` is empty.
void silu(Tile values, Tile slopes);

// Zeroes the gradient wherever ReLU's output is not positive.
void relu_backward(ConstTile outputs, Tile gradient);

// Leaves values within `knee` of zero as they are. Beyond it they grow as a logarithm.
void squash(Tile values, float knee);

void multiply(ConstTile factors, Tile values);

void add(ConstTile terms, Tile values);

}  // namespace headbench::simd
