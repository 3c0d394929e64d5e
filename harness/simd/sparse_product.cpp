#include <algorithm>
#include <bit>
#include <cstdint>

#include "product.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sparse_product.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "mask_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace headbench::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
constexpr size_t width = hn::MaxLanes(Floats());

// A block of b is up to 20 KB with AVX2, so stays in cache while all rows of a pass by.
constexpr size_t block_depth = 64;
constexpr size_t block_rows = 64;
constexpr size_t block_vectors = 10;

// For each row, a bit for each factor that is not zero.
using Masks = std::array<uint64_t, block_rows>;

HWY_INLINE uint64_t nonzero_bits(const float* values, size_t count) {
  const Floats d;
  uint64_t zeros = 0;
#pragma GCC unroll 8
  for (size_t first = 0; first < count; first += width) {
    zeros |= bits_of(d, hn::Eq(hn::LoadU(d, values + first), hn::Zero(d))) << first;
  }
  return ~zeros & ~uint64_t{0} >> (64 - count);
}

template <size_t Vectors>
HWY_INLINE void multiply_block(const SparseProduct& p, const Masks& masks, size_t column,
                               size_t vectors) {
  if constexpr (Vectors > 1) {
    if (vectors < Vectors) return multiply_block<Vectors - 1>(p, masks, column, vectors);
  }
  const Floats d;
  for (size_t row = 0; row < p.rows; ++row) {
    hn::Vec<Floats> sums[Vectors];
    for (size_t v = 0; v < Vectors; ++v) {
      const size_t at = row * p.addend_stride + column + v * width;
      sums[v] = p.addend ? hn::LoadU(d, p.addend + at) : hn::Zero(d);
    }
    const float* a = p.a + row * p.a_stride;
    for (uint64_t left = masks[row]; left != 0; left &= left - 1) {
      const size_t k = hwy::Num0BitsBelowLS1Bit_Nonzero64(left);
      const auto factor = hn::Set(d, a[k]);
      const float* b = p.b + column + k * p.stride;
      for (size_t v = 0; v < Vectors; ++v) {
        sums[v] = hn::MulAdd(factor, hn::LoadU(d, b + v * width), sums[v]);
      }
    }
    for (size_t v = 0; v < Vectors; ++v) {
      hn::StoreU(sums[v], d, p.c + row * p.stride + column + v * width);
    }
  }
}

void multiply_sparse(const SparseProduct& whole) {
  for (size_t row = 0; row < whole.rows; row += block_rows) {
    SparseProduct p = whole;
    p.rows = std::min(block_rows, whole.rows - row);
    p.a += row * p.a_stride;
    p.c += row * p.stride;
    if (p.addend) p.addend += row * p.addend_stride;
    for (size_t done = 0; done < p.depth; done += block_depth) {
      Masks masks;
      for (size_t i = 0; i < p.rows; ++i) {
        const float* a = p.a + i * p.a_stride;
        // With a constant count the compiler unrolls the usual case.
        masks[i] = p.depth - done >= block_depth ? nonzero_bits(a, block_depth)
                                                 : nonzero_bits(a, p.depth - done);
      }
      for (size_t column = 0; column < p.columns;) {
        const size_t vectors = even_part((p.columns - column + width - 1) / width, block_vectors);
        multiply_block<block_vectors>(p, masks, column, vectors);
        column += vectors * width;
      }
      p.a += block_depth;
      p.b += block_depth * p.stride;
      p.addend = p.c;
      p.addend_stride = p.stride;
    }
  }
}

bool is_sparse(ConstTile factors, size_t columns) {
  // Finding the zeros costs as much as a dozen factors, and a row of under six vectors must wait
  // for each sum's latency.
  constexpr size_t sampled = 16;
  const size_t vectors = (columns + width - 1) / width;
  size_t nonzero = 12 * sampled;
  for (const Lanes& row : factors) nonzero += std::popcount(nonzero_bits(row.data(), sampled));
  return nonzero * std::max<size_t>(vectors, 6) * 10 < factors.size() * sampled * vectors * 9;
}

}  // namespace headbench::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench::simd {
HWY_EXPORT(multiply_sparse);
HWY_EXPORT(is_sparse);

void multiply_sparse(const SparseProduct& product) {
  HWY_DYNAMIC_DISPATCH(multiply_sparse)(product);
}

bool is_sparse(ConstTile factors, size_t columns) {
  return HWY_DYNAMIC_DISPATCH(is_sparse)(factors, columns);
}

}  // namespace headbench::simd
#endif
