// A dense layer's three matrix products on a tile.
#pragma once

#include <vector>

#include "headbench/simd/tile.hpp"

namespace headbench::simd {

// Weights are inputs x weight_stride(outputs) floats, with zeros for padding.
constexpr size_t weight_stride(size_t outputs) {
  const size_t whole_vectors = (outputs + 15) / 16 * 16;
  // Rows a large power of two apart would compete for the same cache sets.
  return whole_vectors % 256 == 0 ? whole_vectors + 16 : whole_vectors;
}

// Packed weights are panels of inputs x panel_outputs floats.
inline constexpr size_t panel_outputs = 6;

struct DenseTerms {
  const float* weights;
  const float* bias = nullptr;  // one for each output, or none
  ConstTile addend = {};        // shaped like the output, or empty
  bool relu = false;
  bool packed = false;  // the weights come from pack_weights
};

// out[o] = addend[o] + bias[o] + sum over i of weights[i][o] * in[i]
void dense(const DenseTerms& terms, ConstTile in, Tile out);

// The same weights in the order in which `dense` reads them: faster once they outgrow the cache.
std::vector<float> pack_weights(const float* weights, size_t inputs, size_t outputs);

// in_gradient[i] += sum over o of weights[i][o] * out_gradient[o]
void add_input_gradient(const float* weights, ConstTile out_gradient, Tile in_gradient);

// weights[i][o] += sum over lanes of in[i] * out_gradient[o], and likewise for a bias, if any.
void add_weight_gradient(ConstTile in, ConstTile out_gradient, float* weights, float* bias);

// Writes lanes x weight_stride(in.size()) floats, with zeros for padding.
void transpose(ConstTile in, float* out);

}  // namespace headbench::simd
