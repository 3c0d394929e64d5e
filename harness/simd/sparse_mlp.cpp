#include "headbench/simd/sparse_mlp.hpp"

#include <algorithm>
#include <cstdint>

#include "headbench/simd/dense.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sparse_mlp.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "mask_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace headbench::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
constexpr size_t width = hn::MaxLanes(Floats());

// One lane's first layer, with a bit for each unit that is positive.
struct alignas(64) Units {
  std::array<float, sparse_mlp_max_width> values;
  uint64_t active;
};

template <size_t Stride>
HWY_INLINE void first_layer(const SparseMlp& network, size_t lane, float in, Units& units) {
  const Floats d;
  const float* lane_bias = network.lane_bias + lane * Stride;
  uint64_t active = 0;
#pragma GCC unroll 8
  for (size_t unit = 0; unit < Stride; unit += width) {
    const auto bias =
        hn::Add(hn::LoadU(d, lane_bias + unit), hn::LoadU(d, network.shared_bias + unit));
    const auto value = hn::MulAdd(hn::Set(d, in), hn::LoadU(d, network.in_weights + unit), bias);
    hn::StoreU(value, d, &units.values[unit]);
    active |= bits_of(d, hn::Gt(value, hn::Zero(d))) << unit;
  }
  units.active = active;
}

// The sum of the ReLU of `Count` vectors times their weights, as a tree, which is over sooner.
template <size_t Count>
HWY_INLINE hn::Vec<Floats> weigh(const hn::Vec<Floats>* sums, const float* weights) {
  const Floats d;
  if constexpr (Count == 1) {
    return hn::Mul(hn::Max(hn::Zero(d), *sums), hn::LoadU(d, weights));
  } else {
    constexpr size_t half = Count / 2;
    return hn::Add(weigh<half>(sums, weights),
                   weigh<Count - half>(sums + half, weights + half * width));
  }
}

// The share of the output that comes through the second layer's units from `Column` on.
template <size_t Stride, size_t Column = 0>
HWY_INLINE hn::Vec<Floats> second_layer(const SparseMlp& network, const Units& units) {
  const Floats d;
  constexpr size_t vectors = std::min<size_t>(8, (Stride - Column) / width);
  hn::Vec<Floats> sums[vectors];
  for (size_t v = 0; v < vectors; ++v) {
    sums[v] = hn::LoadU(d, network.hidden_bias + Column + v * width);
  }
  for (uint64_t active = units.active; active != 0; active &= active - 1) {
    const size_t unit = hwy::Num0BitsBelowLS1Bit_Nonzero64(active);
    const auto value = hn::Set(d, units.values[unit]);
    const float* weights = network.hidden_weights + unit * Stride + Column;
    for (size_t v = 0; v < vectors; ++v) {
      sums[v] = hn::MulAdd(value, hn::LoadU(d, weights + v * width), sums[v]);
    }
  }
  const auto share = weigh<vectors>(sums, network.out_weights + Column);
  if constexpr (constexpr size_t next = Column + vectors * width; next < Stride) {
    return hn::Add(share, second_layer<Stride, next>(network, units));
  }
  return share;
}

template <size_t Stride>
HWY_INLINE void run_lanes(const SparseMlp& network, const Lanes& in, Lanes& out) {
  if constexpr (Stride > 16) {
    if (weight_stride(network.width) < Stride) return run_lanes<Stride - 16>(network, in, out);
  }
  const Floats d;
  // Each stage runs ahead of the next, so that the loop over active units knows early where it
  // ends. Sixteen lanes at a time leave the cache to the weights.
  constexpr size_t group = 16;
  std::array<Units, group> units;
  hn::Vec<Floats> shares[group];
  for (size_t first = 0; first < lane_count; first += group) {
    for (size_t i = 0; i < group; ++i)
      first_layer<Stride>(network, first + i, in[first + i], units[i]);
    for (size_t i = 0; i < group; ++i) shares[i] = second_layer<Stride>(network, units[i]);
    for (size_t i = 0; i < group; ++i) {
      out[first + i] = network.out_bias + hn::GetLane(hn::SumOfLanes(d, shares[i]));
    }
  }
}

void sparse_mlp(const SparseMlp& shared_network, const Lanes& in, Lanes& out) {
  const SparseMlp network = shared_network;  // a copy that the stores cannot alias
  run_lanes<sparse_mlp_max_width>(network, in, out);
}

}  // namespace headbench::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench::simd {
HWY_EXPORT(sparse_mlp);

Lanes sparse_mlp(const SparseMlp& network, const Lanes& in) {
  Lanes out;
  HWY_DYNAMIC_DISPATCH(sparse_mlp)(network, in, out);
  return out;
}

}  // namespace headbench::simd
#endif
