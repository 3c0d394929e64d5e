#include "headbench/simd/gru.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gru.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "sigmoid-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace headbench::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;
constexpr size_t width = hn::MaxLanes(Floats());

// The parts of `gates`. Among the sums, the candidate's is the third.
enum Part : size_t { reset, update, state_sum, candidate };
constexpr size_t candidate_sum = 2;

// Calls take(lane, sigmoid(argument(lane))) for each vector of a row.
template <class Argument, class Take>
HWY_INLINE void for_each_sigmoid(const Argument& argument, const Take& take) {
  constexpr size_t together = 4;
  for (size_t first = 0; first < lane_count; first += together * width) {
    Vector values[together];
    for (size_t i = 0; i < together; ++i) values[i] = argument(first + i * width);
    sigmoid(Floats(), values);
    for (size_t i = 0; i < together; ++i) take(first + i * width, values[i]);
  }
}

void gru_step(ConstTile value_sums, ConstTile state, Tile gates, Tile next) {
  const Floats d;
  const size_t units = state.size();
  for (size_t row = 0; row < 2 * units; ++row) {
    for_each_sigmoid(
        [&](size_t lane) HWY_ATTR {
          return hn::Add(hn::LoadU(d, &value_sums[row][lane]), hn::LoadU(d, &gates[row][lane]));
        },
        [&](size_t lane, Vector gate) HWY_ATTR { hn::StoreU(gate, d, &gates[row][lane]); });
  }
  for (size_t unit = 0; unit < units; ++unit) {
    const auto load = [&](ConstTile tile, size_t part, size_t lane)
                          HWY_ATTR { return hn::LoadU(d, &tile[part * units + unit][lane]); };
    // tanh(x) = 2 sigmoid(2 x) - 1
    for_each_sigmoid(
        [&](size_t lane) HWY_ATTR {
          const auto sum = hn::MulAdd(load(gates, reset, lane), load(gates, state_sum, lane),
                                      load(value_sums, candidate_sum, lane));
          return hn::Add(sum, sum);
        },
        [&](size_t lane, Vector half) HWY_ATTR {
          const auto fresh = hn::Sub(hn::Add(half, half), hn::Set(d, 1));
          const auto old = load(state, 0, lane);
          hn::StoreU(fresh, d, &gates[candidate * units + unit][lane]);
          hn::StoreU(hn::MulAdd(load(gates, update, lane), hn::Sub(fresh, old), old), d,
                     &next[unit][lane]);
        });
  }
}

bool gru_step_backward(ConstTile state, ConstTile gates, Tile state_gradient, Tile by_value_sums,
                       Tile by_state_sums) {
  const Floats d;
  const size_t units = state.size();
  // Far below what float32 adds to the later steps' gradients, and far above slow denormals.
  const auto faded = hn::Set(d, 1e-12F);
  auto any_bits = hn::Zero(d);
  for (size_t unit = 0; unit < units; ++unit) {
    for (size_t lane = 0; lane < lane_count; lane += width) {
      const auto gate = [&](Part part)
                            HWY_ATTR { return hn::LoadU(d, &gates[part * units + unit][lane]); };
      const auto store = [&](size_t part, Vector by_value_sum, Vector by_state_sum) HWY_ATTR {
        hn::StoreU(by_value_sum, d, &by_value_sums[part * units + unit][lane]);
        hn::StoreU(by_state_sum, d, &by_state_sums[part * units + unit][lane]);
      };
      auto by_next = hn::LoadU(d, &state_gradient[unit][lane]);
      by_next = hn::IfThenZeroElse(hn::Lt(hn::Abs(by_next), faded), by_next);
      any_bits = hn::Or(any_bits, by_next);
      const auto by_fresh = hn::Mul(by_next, gate(update));
      const auto by_old = hn::Sub(by_next, by_fresh);
      const auto fresh = gate(candidate);
      const auto by_sum = hn::NegMulAdd(hn::Mul(fresh, fresh), by_fresh, by_fresh);
      const auto by_state_sum = hn::Mul(by_sum, gate(reset));
      const auto by_reset =
          hn::Mul(hn::Sub(by_sum, by_state_sum), hn::Mul(gate(reset), gate(state_sum)));
      const auto change = hn::Sub(fresh, hn::LoadU(d, &state[unit][lane]));
      const auto by_update = hn::Mul(by_old, hn::Mul(gate(update), change));
      store(reset, by_reset, by_reset);
      store(update, by_update, by_update);
      store(candidate_sum, by_sum, by_state_sum);
      hn::StoreU(by_old, d, &state_gradient[unit][lane]);
    }
  }
  return !hn::AllTrue(d, hn::Eq(any_bits, hn::Zero(d)));
}

}  // namespace headbench::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench::simd {
HWY_EXPORT(gru_step);
HWY_EXPORT(gru_step_backward);

void gru_step(ConstTile value_sums, ConstTile state, Tile gates, Tile next) {
  HWY_DYNAMIC_DISPATCH(gru_step)(value_sums, state, gates, next);
}

bool gru_step_backward(ConstTile state, ConstTile gates, Tile state_gradient, Tile by_value_sums,
                       Tile by_state_sums) {
  return HWY_DYNAMIC_DISPATCH(gru_step_backward)(state, gates, state_gradient, by_value_sums,
                                                 by_state_sums);
}

}  // namespace headbench::simd
#endif
