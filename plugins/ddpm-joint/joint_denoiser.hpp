#pragma once

#include "headbench/nn/diffusion/levels.hpp"
#include "headbench/simd/dense.hpp"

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

  JointDenoiser(const Shape& shape, nn::Parameters& parameters)
      : level_count_(shape.levels), encoding_(shape.levels) {
    for (size_t number = 0; number <= shape.layers; ++number) {
      const bool is_last = number == shape.layers;
      const size_t below = number == 0 ? shape.horizon : shape.width;
      const size_t outputs = is_last ? shape.horizon : shape.width;
      const size_t fan_in = below + nn::LevelEncoding::width + shape.conditioning;
      const auto part = [&](size_t inputs, nn::Activation activation, bool has_bias) {
        return parameters.add({inputs, outputs, activation, has_bias, fan_in});
      };
      layers_.push_back(
          {part(shape.conditioning, nn::Activation::none, true),
           part(nn::LevelEncoding::width, nn::Activation::none, false),
           part(below, is_last ? nn::Activation::none : nn::Activation::relu, false)});
    }
  }

  Shares conditioning_shares(nn::Pass& pass, Tile conditioning) const {
    Shares shares;
    for (const Layer& layer : layers_)
      shares.push_back(pass.dense(layer.from_conditioning, {conditioning}));
    return shares;
  }

  // For training, where each lane has a level of its own.
  nn::Node predict(nn::Pass& pass, const Shares& shares, const nn::Levels& levels,
                   Tile noisy) const {
    const nn::Node encoded = encoding_.encode(pass, levels);
    nn::Node node{noisy};
    for (size_t i = 0; i < layers_.size(); ++i) {
      node = pass.dense(layers_[i].from_below, node,
                        pass.dense(layers_[i].from_level, encoded, shares[i]));
    }
    return node;
  }

  // Works out each level's shares from the final weights.
  void prepare_to_draw(const nn::Parameters& parameters) {
    for (Layer& layer : layers_) {
      layer.level_shares = {parameters, level_count_,
                            [&](nn::Pass& pass, const nn::Levels& levels) {
                              return pass.dense(layer.from_level, encoding_.encode(pass, levels));
                            }};
    }
  }

  // The same prediction for sampling, where all lanes are at one level.
  Tile predict(nn::Pass& pass, const Shares& shares, size_t level, Tile noisy) const {
    Tile below = noisy;
    for (size_t i = 0; i < layers_.size(); ++i) {
      const nn::Layer& layer = layers_[i].from_below;
      const Tile out = pass.tile(layer.outputs);
      simd::dense({.weights = pass.parameters().at(layer.weights),
                   .bias = layers_[i].level_shares[level],
                   .addend = shares[i].value,
                   .relu = layer.activation == nn::Activation::relu},
                  below, out);
      below = out;
    }
    return below;
  }

 private:
  struct Layer {
    nn::Layer from_conditioning, from_level, from_below;
    nn::LevelShares level_shares = {};
  };

  size_t level_count_;
  nn::LevelEncoding encoding_;
  std::vector<Layer> layers_;
};

}  // namespace headbench::heads
