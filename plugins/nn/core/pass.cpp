#include "headbench/nn/core/pass.hpp"

#include <algorithm>

#include "headbench/simd/activation.hpp"
#include "headbench/simd/dense.hpp"

namespace headbench::nn {
namespace {

// Passes take buffers like a stack, so each finds the memory that the last one left in cache.
thread_local std::vector<TileBuffer> buffers;
thread_local size_t buffers_in_use = 0;

}  // namespace

Pass::Pass(const Parameters& parameters, Tile gradient)
    : parameters_(parameters), gradient_(gradient), first_buffer_(buffers_in_use) {}

Pass::~Pass() { buffers_in_use = first_buffer_; }

Tile Pass::tile(size_t rows) {
  if (buffers_in_use == buffers.size()) buffers.emplace_back();
  TileBuffer& buffer = buffers[buffers_in_use++];
  if (buffer.size() < rows) buffer.resize(rows);
  return Tile(buffer).first(rows);
}

Node Pass::node(size_t rows) {
  const Node made{tile(rows), is_learning() ? tile(rows) : Tile()};
  std::ranges::fill(std::as_writable_bytes(made.gradient), std::byte{});
  return made;
}

Node Pass::dense(const Layer& layer, const Node& in, const Node& addend) {
  const Node out = node(layer.outputs);
  const float* weights = parameters_.at(layer.weights);
  simd::dense({.weights = weights,
               .bias = layer.has_bias ? parameters_.at(layer.bias) : nullptr,
               .addend = addend.value,
               .relu = layer.activation == Activation::relu},
              in.value, out.value);
  Tile slopes;
  if (layer.activation == Activation::silu) {
    if (is_learning()) slopes = tile(layer.outputs);
    simd::silu(out.value, slopes);
  }
  if (!is_learning()) return out;
  on_backward(out, [=](float* gradient) {
    if (layer.activation == Activation::relu) simd::relu_backward(out.value, out.gradient);
    if (layer.activation == Activation::silu) simd::multiply(slopes, out.gradient);
    simd::dense_backward(
        weights, in.value, out.gradient,
        {gradient + layer.weights, layer.has_bias ? gradient + layer.bias : nullptr, in.gradient});
    if (!addend.gradient.empty()) simd::add(out.gradient, addend.gradient);
  });
  return out;
}

Node Pass::dropout(const Node& in, float unit_chance, float lane_chance, Streams& streams) {
  if (!drops_) return in;
  const Node out = node(in.value.size());
  const Tile factors = tile(in.value.size());
  const Lanes lane_luck = streams.uniform();
  const float kept = 1 / (1 - unit_chance) / (1 - lane_chance);
  for (Lanes& row : factors) {
    row = streams.uniform();
    for (size_t i = 0; i < lane_count; ++i)
      row[i] = (row[i] < unit_chance) | (lane_luck[i] < lane_chance) ? 0 : kept;
  }
  std::ranges::copy(in.value, out.value.begin());
  simd::multiply(factors, out.value);
  on_backward(out, [=](float* /*gradient*/) {
    simd::multiply(factors, out.gradient);
    if (!in.gradient.empty()) simd::add(out.gradient, in.gradient);
  });
  return out;
}

void Pass::backward(size_t lanes) {
  for (; !steps_.empty(); steps_.pop_back()) {
    const auto& [out, step] = steps_.back();
    for (Lanes& row : out.gradient) std::fill(row.begin() + lanes, row.end(), 0.0F);
    step(gradient_[0].data());
  }
}

}  // namespace headbench::nn
