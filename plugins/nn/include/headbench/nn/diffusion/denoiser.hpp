#pragma once

#include <optional>

#include "headbench/nn/diffusion/levels.hpp"
#include "headbench/nn/forecasting/decoder.hpp"

namespace headbench::nn {

enum class Embedding { sinusoidal, learned };

// The MLP [noisy value, level embedding, summary] -> width -> width -> 1. Its first layer is kept
// in three parts, since the summary's and the level's shares do not depend on the noisy value.
class Denoiser {
 public:
  struct Shape {
    size_t summary_width, width, levels;
    Activation activation;
    Embedding embedding;
  };

  Denoiser(const Shape& shape, Parameters& parameters);

  Node summary_share(Pass& pass, const Node& from) const { return pass.dense(from_summary_, from); }

  // For training, where each lane has a level of its own.
  Node predict(Pass& pass, const Node& summary_share, const Levels& levels,
               const Lanes& noisy) const;

  // Works out each level's share from the final weights.
  void prepare_to_draw(const Parameters& parameters);

  // The same prediction for sampling, where all lanes are at one level. Lives as long as `pass`.
  Denoise conditioned_on(Pass& pass, const Node& summary_share) const;

 private:
  static constexpr size_t embedding_width = LevelEncoding::width;

  Node embed(Pass& pass, const Levels& levels) const;

  Shape shape_;
  Layer table_{}, from_summary_{}, from_level_{}, from_noisy_{}, hidden_{}, out_{};
  LevelEncoding sinusoids_;
  LevelShares level_shares_;
  TileBuffer out_weights_;  // the last layer's one column as a row
};

// A decoder that builds a Denoiser, and draws by calling it at one level after another.
class DenoisingDecoder : public Decoder {
 public:
  void prepare_to_draw(const Parameters& trained) final { denoiser_->prepare_to_draw(trained); }

  Lanes draw(Pass& pass, const Node& summary, Streams& streams) const final {
    return draw_by(denoiser_->conditioned_on(pass, denoiser_->summary_share(pass, summary)),
                   streams);
  }

 protected:
  virtual Lanes draw_by(const Denoise& denoise, Streams& streams) const = 0;

  std::optional<Denoiser> denoiser_;
};

}  // namespace headbench::nn
