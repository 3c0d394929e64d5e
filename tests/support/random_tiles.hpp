#pragma once

#include <vector>

#include "headbench/simd/random.hpp"

namespace headbench::testing {

// Uniform within `reach` of zero.
inline std::vector<Lanes> random_tile(size_t rows, uint64_t seed, double reach = 1) {
  std::vector<Lanes> tile(rows);
  for (size_t row = 0; row < rows; ++row) {
    for (size_t lane = 0; lane < lane_count; ++lane) {
      tile[row][lane] = static_cast<float>(reach * (2 * (Key(seed) / row / lane).uniform() - 1));
    }
  }
  return tile;
}

inline std::vector<float> normals(size_t count, Key key) {
  std::vector<Lanes> tile(tile_count(count));
  Streams(key).fill_normal(tile);
  return {tile[0].data(), tile[0].data() + count};
}

}  // namespace headbench::testing
