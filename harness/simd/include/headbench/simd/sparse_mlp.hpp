// A ReLU network from one number to one number, as a denoiser is once its conditioning is fixed.
// Most first-layer units are zero, so the second layer visits only those that are not.
#pragma once

#include "headbench/simd/tile.hpp"

namespace headbench::simd {

// Beyond this the second layer leaves the cache, and `dense` does better by taking it in blocks.
inline constexpr size_t sparse_mlp_max_width = 64;

// Each vector is one row of weights as in dense.hpp, padded with zeros.
struct SparseMlp {
  size_t width;
  const float* lane_bias;    // a vector for each lane, as `transpose` writes them
  const float* shared_bias;  // one more for all lanes
  const float* in_weights;
  const float* hidden_weights;  // `width` vectors
  const float* hidden_bias;
  const float* out_weights;
  float out_bias;
};

Lanes sparse_mlp(const SparseMlp& network, const Lanes& in);

}  // namespace headbench::simd
