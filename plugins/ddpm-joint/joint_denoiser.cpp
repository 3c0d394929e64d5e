#include "joint_denoiser.hpp"

namespace headbench::heads {

using nn::Activation;
using nn::Node;
using nn::Pass;

JointDenoiser::JointDenoiser(const Shape& shape, nn::Parameters& parameters)
    : level_count_(shape.levels), encoding_(shape.levels) {
  for (size_t number = 0; number <= shape.layers; ++number) {
    const bool is_last = number == shape.layers;
    const size_t below = number == 0 ? shape.horizon : shape.width;
    const size_t outputs = is_last ? shape.horizon : shape.width;
    const size_t fan_in = below + nn::LevelEncoding::width + shape.conditioning;
    const auto part = [&](size_t inputs, Activation activation, bool has_bias) {
      return parameters.add({inputs, outputs, activation, has_bias, fan_in});
    };
    layers_.push_back({part(shape.conditioning, Activation::none, true),
                       part(nn::LevelEncoding::width, Activation::none, false),
                       part(below, is_last ? Activation::none : Activation::relu, false)});
  }
}

JointDenoiser::Shares JointDenoiser::conditioning_shares(Pass& pass, Tile conditioning) const {
  Shares shares;
  for (const Layer& layer : layers_)
    shares.push_back(pass.dense(layer.from_conditioning, {conditioning}));
  return shares;
}

Node JointDenoiser::encode(Pass& pass, const nn::Levels& levels) const {
  const Tile encoded = pass.tile(nn::LevelEncoding::width);
  encoding_.write(levels, encoded);
  return {encoded};
}

Node JointDenoiser::predict(Pass& pass, const Shares& shares, const nn::Levels& levels,
                            Tile noisy) const {
  const Node encoded = encode(pass, levels);
  Node node{noisy};
  for (size_t i = 0; i < layers_.size(); ++i) {
    node = pass.dense(layers_[i].from_below, node,
                      pass.dense(layers_[i].from_level, encoded, shares[i]));
  }
  return node;
}

void JointDenoiser::prepare_to_draw(const nn::Parameters& parameters) {
  for (Layer& layer : layers_) {
    layer.level_shares = {parameters, level_count_, [&](Pass& pass, const nn::Levels& levels) {
                            return pass.dense(layer.from_level, encode(pass, levels));
                          }};
  }
}

Tile JointDenoiser::predict(Pass& pass, const Shares& shares, size_t level, Tile noisy) const {
  Tile below = noisy;
  for (size_t i = 0; i < layers_.size(); ++i) {
    const nn::Layer& layer = layers_[i].from_below;
    const Tile out = pass.tile(layer.outputs);
    simd::dense({.weights = pass.parameters().at(layer.weights),
                 .bias = layers_[i].level_shares[level],
                 .addend = shares[i].value,
                 .relu = layer.activation == Activation::relu},
                below, out);
    below = out;
  }
  return below;
}

}  // namespace headbench::heads
