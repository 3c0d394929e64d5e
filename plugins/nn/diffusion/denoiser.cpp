#include "headbench/nn/diffusion/denoiser.hpp"

#include <algorithm>

#include "headbench/simd/activation.hpp"
#include "headbench/simd/dense.hpp"
#include "headbench/simd/sparse_mlp.hpp"
#include "headbench/simd/transpose.hpp"

namespace headbench::nn {

Denoiser::Denoiser(const Shape& shape, Parameters& parameters)
    : shape_(shape), sinusoids_(shape.levels) {
  const size_t fan_in = 1 + embedding_width + shape.summary_width;
  const auto first_layer_part = [&](size_t inputs, Activation activation, bool has_bias) {
    return parameters.add({inputs, shape.width, activation, has_bias, fan_in});
  };
  from_summary_ = first_layer_part(shape.summary_width, Activation::none, true);
  from_level_ = first_layer_part(embedding_width, Activation::none, false);
  from_noisy_ = first_layer_part(1, shape.activation, false);
  hidden_ = parameters.add({shape.width, shape.width, shape.activation});
  out_ = parameters.add({shape.width, 1});

  if (shape.embedding == Embedding::learned) {
    table_ = parameters.add(
        {.inputs = shape.levels, .outputs = embedding_width, .has_bias = false, .fan_in = 1});
  }
}

Node Denoiser::embed(Pass& pass, const Levels& levels) const {
  if (shape_.embedding == Embedding::sinusoidal) return sinusoids_.encode(pass, levels);
  const Tile one_hot = pass.tile(shape_.levels);
  std::ranges::fill(one_hot, Lanes{});
  for (size_t lane = 0; lane < lane_count; ++lane) one_hot[levels[lane]][lane] = 1;
  return pass.dense(table_, {one_hot});
}

Node Denoiser::predict(Pass& pass, const Node& summary_share, const Levels& levels,
                       const Lanes& noisy) const {
  const Tile in = pass.tile(1);
  in[0] = noisy;
  const Node conditioning = pass.dense(from_level_, embed(pass, levels), summary_share);
  return pass.dense(out_, pass.dense(hidden_, pass.dense(from_noisy_, {in}, conditioning)));
}

void Denoiser::prepare_to_draw(const Parameters& parameters) {
  const size_t stride = simd::weight_stride(shape_.width);
  level_shares_ = {parameters, shape_.levels, [&](Pass& pass, const Levels& levels) {
                     return pass.dense(from_level_, embed(pass, levels));
                   }};
  out_weights_.assign(tile_count(stride), Lanes{});
  for (size_t unit = 0; unit < shape_.width; ++unit) {
    out_weights_[unit / lane_count][unit % lane_count] =
        *parameters.at(out_.weights + unit * simd::weight_stride(1));
  }
}

Denoise Denoiser::conditioned_on(Pass& pass, const Node& summary_share) const {
  const Parameters& parameters = pass.parameters();
  const bool relu = shape_.activation == Activation::relu;
  if (relu && shape_.width <= simd::sparse_mlp_max_width) {
    float* by_lane = pass.tile(simd::weight_stride(shape_.width))[0].data();
    simd::transpose(summary_share.value, by_lane);
    return [this, &parameters, by_lane](size_t level, const Lanes& noisy) {
      return simd::sparse_mlp({.width = shape_.width,
                               .lane_bias = by_lane,
                               .shared_bias = level_shares_[level],
                               .in_weights = parameters.at(from_noisy_.weights),
                               .hidden_weights = parameters.at(hidden_.weights),
                               .hidden_bias = parameters.at(hidden_.bias),
                               .out_weights = out_weights_[0].data(),
                               .out_bias = *parameters.at(out_.bias)},
                              noisy);
    };
  }
  return [this, &parameters, summary_share, relu](size_t level, const Lanes& noisy) {
    Pass call(parameters);
    const Tile first = call.tile(shape_.width);
    simd::dense(
        {parameters.at(from_noisy_.weights), level_shares_[level], summary_share.value, relu},
        {&noisy, 1}, first);
    if (!relu) simd::silu(first, {});
    return call.dense(out_, call.dense(hidden_, {first})).value[0];
  };
}

}  // namespace headbench::nn
