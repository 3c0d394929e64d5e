#pragma once

#include "headbench/simd/tile.hpp"

namespace headbench::double_well {

// One sub-step x += (x - x^3) dt + deviation z for each row z of `normals`.
void euler_maruyama(float dt, float deviation, ConstTile normals, Lanes& positions);

}  // namespace headbench::double_well
