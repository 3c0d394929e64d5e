#include "harness/metrics/evidence.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "headbench/simd/transpose.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "harness/metrics/steps.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace headbench::metrics::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 8>;
constexpr size_t width = hn::MaxLanes(Floats());

HWY_INLINE void order(hn::Vec<Floats>& lower, hn::Vec<Floats>& upper) {
  const auto least = hn::Min(lower, upper);
  upper = hn::Max(lower, upper);
  lower = least;
}

// log2(Count) rounds of a bitonic merge, in registers, on each group of vectors `gap` apart. The
// first rounds of a merge are Mirrored: they compare one sorted half with the other's reverse.
template <size_t Count, bool Mirrored>
HWY_INLINE void merge_rounds(float* vectors, size_t count, size_t gap) {
  const Floats d;
  for (size_t first = 0; first + gap < count; first += Count * gap) {
    for (size_t offset = 0; offset < gap; ++offset) {
      float* places[Count];
      hn::Vec<Floats> group[Count];
      for (size_t i = 0; i < Count; ++i) {
        const size_t own = Mirrored && i >= Count / 2 ? gap - 1 - offset : offset;
        places[i] = vectors + (first + i * gap + own) * width;
        group[i] = hn::Load(d, places[i]);
      }
#pragma GCC unroll 3
      for (size_t half = Count / 2; half > 0; half /= 2) {
        const size_t flip = Mirrored && half == Count / 2 ? Count - 1 : half;
#pragma GCC unroll 8
        for (size_t i = 0; i < Count; ++i) {
          if ((i & half) == 0) order(group[i], group[i ^ flip]);
        }
      }
      for (size_t i = 0; i < Count; ++i) hn::Store(group[i], d, places[i]);
    }
  }
}

// Sorts each lane of `count` vectors, after which infinities run up to a power of two (Batcher,
// 1968).
HWY_INLINE void bitonic_sort(float* vectors, size_t count) {
  merge_rounds<2, true>(vectors, count, 1);
  merge_rounds<4, true>(vectors, count, 1);
  for (size_t length = 8; length / 2 < count; length *= 2) {
    size_t gap = length / 8;
    merge_rounds<8, true>(vectors, count, gap);
    while (gap >= 8) merge_rounds<8, false>(vectors, count, gap /= 8);
    if (gap == 4) merge_rounds<4, false>(vectors, count, 1);
    if (gap == 2) merge_rounds<2, false>(vectors, count, 1);
  }
}

// Sorts a vector's worth of steps at once, for as long as that pays, and returns how many it did.
size_t sort_side_by_side(std::span<const float> draws, size_t horizon, float* out) {
  constexpr size_t most_draws = 2048;
  const size_t count = draws.size() / horizon;
  if (width < 4 || horizon < width || count > most_draws) return 0;
  const Floats d;
  const size_t padded = std::bit_ceil(std::max<size_t>(count, 4));
  thread_local TileBuffer buffer;
  buffer.resize(tile_count(padded * width));
  float* vectors = buffer[0].data();
  std::fill(vectors + count * width, vectors + padded * width, HUGE_VALF);
  size_t first = 0;
  for (; first + width <= horizon; first += width) {
    for (size_t draw = 0; draw < count; ++draw) {
      hn::Store(hn::LoadU(d, &draws[draw * horizon + first]), d, &vectors[draw * width]);
    }
    bitonic_sort(vectors, count);
    simd::transpose_matrix({vectors, count, width, width}, out + first * count, count);
  }
  return first;
}

}  // namespace headbench::metrics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench::metrics {
HWY_EXPORT(sort_side_by_side);

std::vector<float> sort_steps(std::span<const float> draws, size_t horizon) {
  const size_t count = draws.size() / horizon;
  std::vector<float> steps(draws.size());
  const size_t done = HWY_DYNAMIC_DISPATCH(sort_side_by_side)(draws, horizon, steps.data());
  simd::transpose_matrix({draws.data() + done, count, horizon - done, horizon},
                         steps.data() + done * count, count);
  thread_local const hwy::Sorter sorter;
  for (size_t step = done; step < horizon; ++step) {
    sorter(&steps[step * count], count, hwy::SortAscending());
  }
  return steps;
}

}  // namespace headbench::metrics
#endif
