// Matrix products, on which dense.cpp builds. Each adds its terms in order of depth, so all of them
// give the same bits, and choosing between them changes no result.
#pragma once

#include "headbench/simd/tile.hpp"

namespace headbench::simd {

// The size of a part, when `count` is cut as evenly as can be into parts of up to `most`.
constexpr size_t even_part(size_t count, size_t most) {
  return count / ((count + most - 1) / most);
}

// c = addend + bias + a b, where a is read a number at a time, so may be stored either way round.
struct Product {
  size_t rows, columns, depth;
  const float* a;
  size_t a_row_step, a_depth_step;
  const float* b;
  float* c;
  size_t stride;  // of b, c and addend
  const float* addend = nullptr;
  const float* bias = nullptr;  // one for each row
  bool relu = false;
};

void multiply(const Product& product);

// c = addend + a b, passing over the zeros of a. Strides come from weight_stride.
struct SparseProduct {
  size_t rows, columns, depth;
  const float* a;
  size_t a_stride;
  const float* b;
  float* c;
  size_t stride;  // of b and c
  const float* addend = nullptr;
  size_t addend_stride = 0;  // 0 adds the same to each row
};

void multiply_sparse(const SparseProduct& product);

// Whether `factors` seems to have enough zeros for a sparse product with so many columns to pay.
bool is_sparse(ConstTile factors, size_t columns);

}  // namespace headbench::simd
