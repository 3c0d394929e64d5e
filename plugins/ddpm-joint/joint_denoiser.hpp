#pragma once

#include <vector>

#include "headbench/nn/level_shares.hpp"

namespace headbench::heads {

// A ReLU MLP from a noisy path to a guess for each of its steps, with the level's encoding and the
// conditioning joined to the input of every layer. Each layer is kept in those three parts, since
// only the first changes from level to level of a draw.
class JointDenoiser {
 public:
  struct Shape {
    size_t horizon, conditioning, layers, width, levels;
  };
  using Shares = std::vector<nn::Node>;  // one for each layer

  JointDenoiser(const Shape& shape, nn::Parameters& parameters);

  Shares conditioning_shares(nn::Pass& pass, Tile conditioning) const;

  // For training, where each lane has a level of its own.
  nn::Node predict(nn::Pass& pass, const Shares& shares, const nn::Levels& levels,
                   Tile noisy) const;

  // Works out each level's shares from the final weights.
  void prepare_to_draw(const nn::Parameters& parameters);

  // The same prediction for sampling, where all lanes are at one level.
  Tile predict(nn::Pass& pass, const Shares& shares, size_t level, Tile noisy) const;

 private:
  struct Layer {
    nn::Layer from_conditioning, from_level, from_below;
    nn::LevelShares level_shares = {};
  };

  nn::Node encode(nn::Pass& pass, const nn::Levels& levels) const;

  size_t level_count_;
  nn::LevelEncoding encoding_;
  std::vector<Layer> layers_;
};

}  // namespace headbench::heads
