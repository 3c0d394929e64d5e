#pragma once

#include <algorithm>

#include "headbench/nn/levels.hpp"
#include "headbench/nn/pass.hpp"
#include "headbench/simd/dense.hpp"
#include "headbench/simd/transpose.hpp"

namespace headbench::nn {

// What each noise level adds to a layer. In sampling all lanes are at one level, so it is a bias.
class LevelShares {
 public:
  LevelShares() = default;

  LevelShares(const Parameters& parameters, size_t level_count,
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

  const float* operator[](size_t level) const { return rows_[0].data() + level * stride_; }

 private:
  TileBuffer rows_;
  size_t stride_ = 0;
};

}  // namespace headbench::nn
