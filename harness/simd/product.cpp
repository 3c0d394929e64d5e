#include "product.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "product.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace headbench::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
constexpr size_t width = hn::MaxLanes(Floats());

template <size_t Rows, size_t Vectors>
HWY_INLINE void multiply_block(const Product& p, size_t row, size_t column) {
  const Floats d;
  const size_t corner = row * p.stride + column;
  hn::Vec<Floats> sums[Rows][Vectors];
#pragma GCC unroll 8
  for (size_t r = 0; r < Rows; ++r) {
    const auto bias = p.bias ? hn::Set(d, p.bias[row + r]) : hn::Zero(d);
    for (size_t v = 0; v < Vectors; ++v) {
      const size_t at = corner + r * p.stride + v * width;
      sums[r][v] = p.addend ? hn::Add(bias, hn::LoadU(d, p.addend + at)) : bias;
    }
  }
  const float* a = p.a + row * p.a_row_step;
  const float* b = p.b + column;
  for (size_t k = 0; k < p.depth; ++k, a += p.a_depth_step, b += p.stride) {
#pragma GCC unroll 8
    for (size_t r = 0; r < Rows; ++r) {
      const auto factor = hn::Set(d, a[r * p.a_row_step]);
      for (size_t v = 0; v < Vectors; ++v) {
        sums[r][v] = hn::MulAdd(factor, hn::LoadU(d, b + v * width), sums[r][v]);
      }
    }
  }
#pragma GCC unroll 8
  for (size_t r = 0; r < Rows; ++r) {
    for (size_t v = 0; v < Vectors; ++v) {
      const auto sum = p.relu ? hn::Max(hn::Zero(d), sums[r][v]) : sums[r][v];
      hn::StoreU(sum, d, p.c + corner + r * p.stride + v * width);
    }
  }
}

template <size_t Rows, size_t Vectors>
HWY_INLINE void multiply_rows(const Product& p, size_t row, size_t column = 0) {
  for (; column + (Vectors - 1) * width < p.columns; column += Vectors * width) {
    multiply_block<Rows, Vectors>(p, row, column);
  }
  if constexpr (Vectors > 1) multiply_rows<Rows, Vectors / 2>(p, row, column);
}

// Six rows by two vectors fill AVX2's 16 registers. Fewer rows take more vectors, so that enough
// sums are in flight to hide the latency of each.
HWY_INLINE void multiply_slice(const Product& p) {
  size_t row = 0;
  for (; row + 6 <= p.rows; row += 6) multiply_rows<6, 2>(p, row);
  for (; row + 4 <= p.rows; row += 4) multiply_rows<4, 2>(p, row);
  for (; row < p.rows; ++row) multiply_rows<1, 8>(p, row);
}

// A slice of the depth at a time, so that b stays in cache while all rows of a pass by.
void multiply_dense(const Product& whole) {
  Product p = whole;
  for (size_t left = whole.depth; left > 0; left -= p.depth) {
    p.depth = even_part(left, 80);
    p.relu = whole.relu && p.depth == left;
    multiply_slice(p);
    p.a += p.depth * p.a_depth_step;
    p.b += p.depth * p.stride;
    p.addend = p.c;
    p.bias = nullptr;
  }
}

}  // namespace headbench::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench::simd {
HWY_EXPORT(multiply_dense);

void multiply(const Product& product) { HWY_DYNAMIC_DISPATCH(multiply_dense)(product); }

}  // namespace headbench::simd
#endif
