#include "headbench/simd/dense.hpp"

#include <algorithm>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dense.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace headbench::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
constexpr size_t width = hn::MaxLanes(Floats());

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
  if constexpr (Vectors > 1) multiply_rows<Rows, 1>(p, row, column);
}

// Six rows by two vectors fill AVX2's 16 registers. Fewer rows take more vectors, so that enough
// sums are in flight to hide the latency of each.
HWY_INLINE void multiply(const Product& p) {
  size_t row = 0;
  for (; row + 6 <= p.rows; row += 6) multiply_rows<6, 2>(p, row);
  for (; row + 4 <= p.rows; row += 4) multiply_rows<4, 2>(p, row);
  for (; row < p.rows; ++row) multiply_rows<1, 4>(p, row);
}

void dense(const DenseTerms& terms, ConstTile in, Tile out) {
  const size_t panel = terms.packed ? panel_outputs : out.size();
  for (size_t first = 0; first < out.size(); first += panel) {
    multiply({.rows = std::min(panel, out.size() - first),
              .columns = lane_count,
              .depth = in.size(),
              .a = terms.weights + first * in.size(),
              .a_row_step = 1,
              .a_depth_step = terms.packed ? panel : weight_stride(out.size()),
              .b = in[0].data(),
              .c = out[first].data(),
              .stride = lane_count,
              .addend = terms.addend.empty() ? nullptr : terms.addend[first].data(),
              .bias = terms.bias ? terms.bias + first : nullptr,
              .relu = terms.relu});
  }
}

void add_input_gradient(const float* weights, ConstTile out_gradient, Tile in_gradient) {
  multiply({.rows = in_gradient.size(),
            .columns = lane_count,
            .depth = out_gradient.size(),
            .a = weights,
            .a_row_step = weight_stride(out_gradient.size()),
            .a_depth_step = 1,
            .b = out_gradient[0].data(),
            .c = in_gradient[0].data(),
            .stride = lane_count,
            .addend = in_gradient[0].data()});
}

void transpose(ConstTile in, float* out) {
  const size_t stride = weight_stride(in.size());
  size_t row = 0;
#if HWY_TARGET != HWY_SCALAR
  const hn::FixedTag<float, 4> d;
  for (; row + 4 <= in.size(); row += 4) {
    for (size_t lane = 0; lane < lane_count; lane += 4) {
      const auto r0 = hn::LoadU(d, &in[row][lane]);
      const auto r1 = hn::LoadU(d, &in[row + 1][lane]);
      const auto r2 = hn::LoadU(d, &in[row + 2][lane]);
      const auto r3 = hn::LoadU(d, &in[row + 3][lane]);
      const auto low02 = hn::InterleaveLower(d, r0, r2);
      const auto low13 = hn::InterleaveLower(d, r1, r3);
      const auto high02 = hn::InterleaveUpper(d, r0, r2);
      const auto high13 = hn::InterleaveUpper(d, r1, r3);
      float* corner = out + lane * stride + row;
      hn::StoreU(hn::InterleaveLower(d, low02, low13), d, corner);
      hn::StoreU(hn::InterleaveUpper(d, low02, low13), d, corner + stride);
      hn::StoreU(hn::InterleaveLower(d, high02, high13), d, corner + 2 * stride);
      hn::StoreU(hn::InterleaveUpper(d, high02, high13), d, corner + 3 * stride);
    }
  }
#endif
  for (; row < stride; ++row) {
    for (size_t lane = 0; lane < lane_count; ++lane) {
      out[lane * stride + row] = row < in.size() ? in[row][lane] : 0;
    }
  }
}

void add_weight_gradient(ConstTile in, ConstTile out_gradient, float* weights, float* bias) {
  const size_t stride = weight_stride(out_gradient.size());
  thread_local TileBuffer by_lane;
  if (by_lane.size() < stride) by_lane.resize(stride);
  transpose(out_gradient, by_lane[0].data());
  const auto add_products = [&](ConstTile factors, float* sums) HWY_ATTR {
    multiply({.rows = factors.size(),
              .columns = out_gradient.size(),
              .depth = lane_count,
              .a = factors[0].data(),
              .a_row_step = lane_count,
              .a_depth_step = 1,
              .b = by_lane[0].data(),
              .c = sums,
              .stride = stride,
              .addend = sums});
  };
  add_products(in, weights);
  Lanes ones;
  ones.fill(1);
  if (bias) add_products({&ones, 1}, bias);
}

}  // namespace headbench::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench::simd {
HWY_EXPORT(dense);
HWY_EXPORT(add_input_gradient);
HWY_EXPORT(add_weight_gradient);
HWY_EXPORT(transpose);

void dense(const DenseTerms& terms, ConstTile in, Tile out) {
  HWY_DYNAMIC_DISPATCH(dense)(terms, in, out);
}

void add_input_gradient(const float* weights, ConstTile out_gradient, Tile in_gradient) {
  HWY_DYNAMIC_DISPATCH(add_input_gradient)(weights, out_gradient, in_gradient);
}

void add_weight_gradient(ConstTile in, ConstTile out_gradient, float* weights, float* bias) {
  HWY_DYNAMIC_DISPATCH(add_weight_gradient)(in, out_gradient, weights, bias);
}

std::vector<float> pack_weights(const float* weights, size_t inputs, size_t outputs) {
  std::vector<float> packed((outputs + panel_outputs - 1) * inputs);
  for (size_t in = 0; in < inputs; ++in) {
    for (size_t out = 0; out < outputs; ++out) {
      const size_t column = out % panel_outputs;
      packed[(out - column) * inputs + in * panel_outputs + column] =
          weights[in * weight_stride(outputs) + out];
    }
  }
  return packed;
}

void transpose(ConstTile in, float* out) { HWY_DYNAMIC_DISPATCH(transpose)(in, out); }

}  // namespace headbench::simd
#endif
