#include "headbench/nn/pass.hpp"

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

Node Pass::dense(const Layer& layer, const Node& in, const Node& addend) {
  const bool learning = !gradient_.empty();
  Node out{tile(layer.outputs)};
  simd::dense({.weights = parameters_.at(layer.weights),
               .bias = layer.has_bias ? parameters_.at(layer.bias) : nullptr,
               .addend = addend.value,
               .relu = layer.activation == Activation::relu},
              in.value, out.value);
  Tile slopes;
  if (layer.activation == Activation::silu) {
    if (learning) slopes = tile(layer.outputs);
    simd::silu(out.value, slopes);
  }
  if (learning) {
    out.gradient = tile(layer.outputs);
    std::ranges::fill(std::as_writable_bytes(out.gradient), std::byte{});
    steps_.push_back({layer, in, addend, out, slopes});
  }
  return out;
}

void Pass::backward(size_t lanes) {
  float* gradient = gradient_[0].data();
  for (; !steps_.empty(); steps_.pop_back()) {
    const auto& [layer, in, addend, out, slopes] = steps_.back();
    for (Lanes& row : out.gradient) std::fill(row.begin() + lanes, row.end(), 0.0F);
    if (layer.activation == Activation::relu) simd::relu_backward(out.value, out.gradient);
    if (layer.activation == Activation::silu) simd::multiply(slopes, out.gradient);

    simd::dense_backward(
        parameters_.at(layer.weights), in.value, out.gradient,
        {gradient + layer.weights, layer.has_bias ? gradient + layer.bias : nullptr, in.gradient});
    if (!addend.gradient.empty()) simd::add(out.gradient, addend.gradient);
  }
}

}  // namespace headbench::nn
