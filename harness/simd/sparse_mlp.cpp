#include "headbench/simd/sparse_mlp.hpp"

#include <cstdint>

#include "headbench/simd/dense.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sparse_mlp.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace headbench::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
constexpr size_t width = hn::MaxLanes(Floats());

// One lane's first layer, with a bit for each unit that is positive.
struct alignas(64) Units {
  std::array<float, sparse_mlp_max_width> values;
  std::array<uint64_t, sparse_mlp_max_width / 64> active;
};

HWY_INLINE void first_layer(const SparseMlp& network, size_t lane, float in, Units& units) {
  const Floats d;
  const size_t stride = weight_stride(network.width);
  const float* lane_bias = network.lane_bias + lane * stride;
  for (size_t first = 0; first < stride; first += 64) {
    uint64_t active = 0;
    for (size_t unit = first; unit < HWY_MIN(stride, first + 64); unit += width) {
      const auto bias =
          hn::Add(hn::LoadU(d, lane_bias + unit), hn::LoadU(d, network.shared_bias + unit));
      const auto value = hn::MulAdd(hn::Set(d, in), hn::LoadU(d, network.in_weights + unit), bias);
      hn::StoreU(value, d, &units.values[unit]);
      uint64_t bits = 0;
      hn::StoreMaskBits(d, hn::Gt(value, hn::Zero(d)), reinterpret_cast<uint8_t*>(&bits));
      active |= bits << (unit - first);
    }
    units.active[first / 64] = active;
  }
}

// Adds to `total` the share of the output that comes through second-layer units from `column` on.
template <size_t Vectors>
HWY_INLINE hn::Vec<Floats> second_layer(const SparseMlp& network, const Units& units, size_t column,
                                        hn::Vec<Floats> total) {
  const Floats d;
  const size_t stride = weight_stride(network.width);
  for (; column + Vectors * width <= stride; column += Vectors * width) {
    hn::Vec<Floats> sums[Vectors];
    for (size_t v = 0; v < Vectors; ++v) {
      sums[v] = hn::LoadU(d, network.hidden_bias + column + v * width);
    }
    for (size_t first = 0; first < stride; first += 64) {
      for (uint64_t active = units.active[first / 64]; active != 0; active &= active - 1) {
        const size_t unit = first + hwy::Num0BitsBelowLS1Bit_Nonzero64(active);
        const auto value = hn::Set(d, units.values[unit]);
        const float* weights = network.hidden_weights + unit * stride + column;
        for (size_t v = 0; v < Vectors; ++v) {
          sums[v] = hn::MulAdd(value, hn::LoadU(d, weights + v * width), sums[v]);
        }
      }
    }
    for (size_t v = 0; v < Vectors; ++v) {
      const auto weight = hn::LoadU(d, network.out_weights + column + v * width);
      total = hn::MulAdd(hn::Max(hn::Zero(d), sums[v]), weight, total);
    }
  }
  if constexpr (Vectors > 1) return second_layer<Vectors / 2>(network, units, column, total);
  return total;
}

void sparse_mlp(const SparseMlp& shared_network, const Lanes& in, Lanes& out) {
  const Floats d;
  const SparseMlp network = shared_network;  // a copy that the stores below cannot alias
  // First layers go ahead of second ones, so that the loop over active units knows early where it
  // ends. Sixteen of them leave the cache to the weights.
  std::array<Units, 16> units;
  for (size_t first = 0; first < lane_count; first += units.size()) {
    for (size_t i = 0; i < units.size(); ++i) {
      first_layer(network, first + i, in[first + i], units[i]);
    }
    for (size_t i = 0; i < units.size(); ++i) {
      const auto total = second_layer<8>(network, units[i], 0, hn::Zero(d));
      out[first + i] = network.out_bias + hn::GetLane(hn::SumOfLanes(d, total));
    }
  }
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
