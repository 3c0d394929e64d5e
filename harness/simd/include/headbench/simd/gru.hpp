// The element-wise part of a GRU's step. Sums are three tiles shaped like the state, one after
// another: for the reset gate, the update gate and the candidate.
#pragma once

#include "headbench/simd/tile.hpp"

namespace headbench::simd {

// next = state + update * (tanh(value's sum + reset * state's sum) - state)
// `gates` comes with the state's sums and room for a fourth tile, and leaves with what the backward
// step needs. `next` may be `state`.
void gru_step(ConstTile value_sums, ConstTile state, Tile gates, Tile next);

// Turns the gradient by the next state into the part of that by `state` that bypasses the sums, and
// writes those by the sums. Returns false once the gradient has faded to nothing.
bool gru_step_backward(ConstTile state, ConstTile gates, Tile state_gradient, Tile by_value_sums,
                       Tile by_state_sums);

}  // namespace headbench::simd
