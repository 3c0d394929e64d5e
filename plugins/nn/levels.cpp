#include "headbench/nn/levels.hpp"

#include <cmath>

namespace headbench::nn {

Levels levels_from(const Lanes& uniforms, size_t level_count) {
  Levels levels;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    levels[lane] = static_cast<size_t>(double{uniforms[lane]} * static_cast<double>(level_count));
  }
  return levels;
}

LevelEncoding::LevelEncoding(size_t level_count) : sinusoids_(level_count) {
  constexpr size_t frequencies = width / 2;
  for (size_t level = 0; level < level_count; ++level) {
    for (size_t k = 0; k < frequencies; ++k) {
      const double period = std::pow(1000, static_cast<double>(k) / (frequencies - 1));
      const double angle = static_cast<double>(level + 1) / period;
      sinusoids_[level][k] = static_cast<float>(std::sin(angle));
      sinusoids_[level][frequencies + k] = static_cast<float>(std::cos(angle));
    }
  }
}

void LevelEncoding::write(const Levels& levels, Tile out) const {
  for (size_t lane = 0; lane < lane_count; ++lane) {
    for (size_t k = 0; k < width; ++k) out[k][lane] = sinusoids_[levels[lane]][k];
  }
}

}  // namespace headbench::nn
