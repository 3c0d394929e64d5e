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
  const auto each = [&](const auto& visit) HWY_ATTR __attribute__((always_inline)) {
#pragma GCC unroll 8
    for (size_t r = 0; r < Rows; ++r) {
#pragma GCC unroll 8
      for (size_t v = 0; v < Vectors; ++v) visit(sums[r][v], r, v * width);
    }
  };
  if (p.bias) {
    each([&](auto& sum, size_t r, size_t) HWY_ATTR { sum = hn::Set(d, p.bias[row + r]); });
  } else {
    each([&](auto& sum, size_t, size_t) HWY_ATTR { sum = hn::Zero(d); });
  }
  if (p.addend) {
    each([&, addend = p.addend + corner](auto& sum, size_t r, size_t at)
             HWY_ATTR { sum = hn::Add(sum, hn::LoadU(d, addend + r * p.stride + at)); });
  }
  const float* a = p.a + row * p.a_row_step;
  const float* b = p.b + column;
  for (size_t k = 0; k < p.depth; ++k, a += p.a_depth_step, b += p.stride) {
    each([&](auto& sum, size_t r, size_t at) HWY_ATTR {
      sum = hn::MulAdd(hn::Set(d, a[r * p.a_row_step]), hn::LoadU(d, b + at), sum);
    });
  }
  if (p.relu) each([&](auto& sum, size_t, size_t) HWY_ATTR { sum = hn::Max(hn::Zero(d), sum); });
  each([&, c = p.c + corner](auto& sum, size_t r, size_t at)
           HWY_ATTR { hn::StoreU(sum, d, c + r * p.stride + at); });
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

// With these two as constants, a block's start and end take half as long.
HWY_NOINLINE void multiply_forward(Product p) {
  p.stride = lane_count;
  p.a_row_step = 1;
  multiply_slice(p);
}

HWY_NOINLINE void multiply_any(Product p) { multiply_slice(p); }

// A slice of the depth at a time, so that b stays in cache while all rows of a pass by.
void multiply_dense(const Product& whole) {
  Product p = whole;
  for (size_t left = whole.depth; left > 0; left -= p.depth) {
    p.depth = even_part(left, 128);
    p.relu = whole.relu && p.depth == left;
    p.stride == lane_count&& p.a_row_step == 1 ? multiply_forward(p) : multiply_any(p);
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
