#include "headbench/nn/diffusion/levels.hpp"

#include <algorithm>
#include <cmath>

#include "headbench/simd/dense.hpp"
#include "headbench/simd/transpose.hpp"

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

Node LevelEncoding::encode(Pass& pass, const Levels& levels) const {
  const Tile out = pass.tile(width);
  for (size_t lane = 0; lane < lane_count; ++lane) {
    for (size_t k = 0; k < width; ++k) out[k][lane] = sinusoids_[levels[lane]][k];
  }
  return {out};
}

LevelShares::LevelShares(const Parameters& parameters, size_t level_count,
                         const std::function<Node(Pass&, const Levels&)>& share_of) {
  for (size_t tile = 0; tile < tile_count(level_count); ++tile) {
    Levels levels;
    for (size_t lane = 0; lane < lane_count; ++lane) {
      levels[lane] = std::min(tile * lane_count + lane, level_count - 1);
    }
    Pass pass(parameters);
    const Tile share = share_of(pass, levels).value;
    stride_ = simd::weight_stride(share.size());
    rows_.resize((tile + 1) * stride_);
    simd::transpose(share, rows_[tile * stride_].data());
  }
}

}  // namespace headbench::nn
