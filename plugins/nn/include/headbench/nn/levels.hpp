// How far a value is from clean, as a number from 0 that a network is told.
#pragma once

#include <functional>
#include <vector>

#include "headbench/simd/tile.hpp"

namespace headbench::nn {

// Each lane's level, for training.
using Levels = std::array<size_t, lane_count>;

Levels levels_from(const Lanes& uniforms, size_t level_count);

// The sines and cosines by which a denoiser knows the level.
class LevelEncoding {
 public:
  static constexpr size_t width = 16;

  explicit LevelEncoding(size_t level_count);

  void write(const Levels& levels, Tile out) const;

 private:
  std::vector<std::array<float, width>> sinusoids_;
};

// A network call in sampling, where all lanes are at one level.
using Denoise = std::function<Lanes(size_t level, const Lanes& noisy)>;

}  // namespace headbench::nn
