// A dense layer on a tile, forwards and backwards. Both pass over the zeros that ReLU leaves.
#pragma once

#include "headbench/simd/tile.hpp"

namespace headbench::simd {

// Weights are inputs x weight_stride(outputs) floats, with zeros for padding, and so is a bias.
constexpr size_t weight_stride(size_t outputs) {
  const size_t whole_vectors = (outputs + 15) / 16 * 16;
  // Rows a large power of two apart would compete for the same cache sets.
  return whole_vectors % 128 == 0 ? whole_vectors + 16 : whole_vectors;
}

struct DenseTerms {
  const float* weights;
  const float* bias = nullptr;  // one for each output, or none
  ConstTile addend = {};        // shaped like the output, or empty
  bool relu = false;
};

// out[o] = addend[o] + bias[o] + sum over i of weights[i][o] * in[i]
// A lane's result does not depend on the other lanes, but lanes that begin alike share their work.
void dense(const DenseTerms& terms, ConstTile in, Tile out);

// Sums to which gradients are added. Those of the weights and the bias are over all lanes.
struct DenseGradients {
  float* weights;
  float* bias = nullptr;
  Tile in = {};
};

void dense_backward(const float* weights, ConstTile in, ConstTile out_gradient,
                    const DenseGradients& sums);

}  // namespace headbench::simd
