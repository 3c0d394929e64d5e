// How far a value is from clean, as a number from 0 that a network is told.
#pragma once

#include "headbench/nn/core/pass.hpp"

namespace headbench::nn {

// Each lane's level, for training.
using Levels = std::array<size_t, lane_count>;

Levels levels_from(const Lanes& uniforms, size_t level_count);

// The sines and cosines by which a denoiser knows the level.
class LevelEncoding {
 public:
  static constexpr size_t width = 16;

  explicit LevelEncoding(size_t level_count);

  Node encode(Pass& pass, const Levels& levels) const;

 private:
  std::vector<std::array<float, width>> sinusoids_;
};

// What each noise level adds to a layer. In sampling all lanes are at one level, so it is a bias.
class LevelShares {
 public:
  LevelShares() = default;
  LevelShares(const Parameters& parameters, size_t level_count,
              const std::function<Node(Pass&, const Levels&)>& share_of);

  const float* operator[](size_t level) const { return rows_[0].data() + level * stride_; }

 private:
  TileBuffer rows_;
  size_t stride_ = 0;
};

// A network call in sampling, where all lanes are at one level.
using Denoise = std::function<Lanes(size_t level, const Lanes& noisy)>;

}  // namespace headbench::nn
