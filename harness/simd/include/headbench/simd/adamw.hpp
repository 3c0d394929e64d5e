// The optimiser's arithmetic (Loshchilov and Hutter, 2019), on parameters stored as rows of lanes.
#pragma once

#include "headbench/simd/tile.hpp"

namespace headbench::simd {

struct AdamWStep {
  float rate;
  float weight_decay;
  float gradient_scale;  // averaging and clipping together
  size_t number;         // from 1
};

inline constexpr float adam_beta1 = 0.9F;
inline constexpr float adam_beta2 = 0.999F;
inline constexpr float adam_epsilon = 1e-8F;

double sum_of_squares(ConstTile values);

void adamw(const AdamWStep& step, ConstTile gradient, Tile means, Tile squares, Tile weights);

}  // namespace headbench::simd
