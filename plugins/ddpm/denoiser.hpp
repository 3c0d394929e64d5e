#pragma once

#include <vector>

#include "headbench/nn/diffusion.hpp"
#include "headbench/nn/level_shares.hpp"

namespace headbench::heads {

enum class Embedding { sinusoidal, learned };

// The MLP [noisy value, level embedding, summary] -> width -> width -> 1. Its first layer is kept
// in three parts, since the summary's and the level's shares do not depend on the noisy value.
class Denoiser {
 public:
  struct Shape {
    size_t summary_width, width, levels;
    nn::Activation activation;
    Embedding embedding;
  };
  using Levels = nn::Levels;

  Denoiser(const Shape& shape, nn::Parameters& parameters);

  nn::Node summary_share(nn::Pass& pass, const nn::Node& summary) const;

  // For training, where each lane has a level of its own.
  nn::Node predict(nn::Pass& pass, const nn::Node& summary_share, const Levels& levels,
                   const Lanes& noisy) const;

  // Works out each level's share from the final weights.
  void prepare_to_draw(const nn::Parameters& parameters);

  // The same prediction for sampling, where all lanes are at one level. Lives as long as `pass`.
  nn::Sampler::Denoise conditioned_on(nn::Pass& pass, const nn::Node& summary_share) const;

 private:
  static constexpr size_t embedding_width = nn::LevelEncoding::width;

  nn::Node embed(nn::Pass& pass, const Levels& levels) const;

  Shape shape_;
  nn::Layer table_{}, from_summary_{}, from_level_{}, from_noisy_{}, hidden_{}, out_{};
  nn::LevelEncoding sinusoids_;
  nn::LevelShares level_shares_;
  TileBuffer out_weights_;  // the last layer's one column as a row
};

}  // namespace headbench::heads
