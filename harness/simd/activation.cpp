#include "headbench/simd/activation.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "activation.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

#include "sigmoid-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace headbench::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;

void silu(Tile values, Tile slopes) {
  const Floats d;
  constexpr size_t width = hn::MaxLanes(d);
  constexpr size_t together = 4;
  for (size_t row = 0; row < values.size(); ++row) {
    for (size_t first = 0; first < lane_count; first += together * width) {
      float* x = &values[row][first];
      hn::Vec<Floats> gates[together];
      for (size_t i = 0; i < together; ++i) gates[i] = hn::LoadU(d, x + i * width);
      sigmoid(d, gates);
      for (size_t i = 0; i < together; ++i) {
        const auto y = hn::Mul(hn::LoadU(d, x + i * width), gates[i]);
        hn::StoreU(y, d, x + i * width);
        if (slopes.empty()) continue;
        const auto slope = hn::MulAdd(y, hn::Sub(hn::Set(d, 1), gates[i]), gates[i]);
        hn::StoreU(slope, d, &slopes[row][first + i * width]);
      }
    }
  }
}

void squash(Tile values, float knee) {
  const Floats d;
  const auto limit = hn::Set(d, knee);
  for (Lanes& row : values) {
    for (size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
      const auto value = hn::LoadU(d, &row[lane]);
      const auto is_beyond = hn::Gt(hn::Abs(value), limit);
      if (hn::AllFalse(d, is_beyond)) continue;
      const auto excess = hn::Max(hn::Sub(hn::Abs(value), limit), hn::Zero(d));
      const auto size = hn::Add(limit, hn::Log(d, hn::Add(excess, hn::Set(d, 1))));
      hn::StoreU(hn::IfThenElse(is_beyond, hn::CopySign(size, value), value), d, &row[lane]);
    }
  }
}

template <class Operation>
HWY_INLINE void combine(ConstTile others, Tile values, const Operation& operation) {
  const Floats d;
  for (size_t row = 0; row < values.size(); ++row) {
    for (size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
      float* value = &values[row][lane];
      hn::StoreU(operation(hn::LoadU(d, &others[row][lane]), hn::LoadU(d, value)), d, value);
    }
  }
}

void relu_backward(ConstTile outputs, Tile gradient) {
  combine(outputs, gradient, [](auto output, auto value) HWY_ATTR {
    return hn::IfThenElseZero(hn::Gt(output, hn::Zero(Floats())), value);
  });
}

void multiply(ConstTile factors, Tile values) {
  combine(factors, values, [](auto factor, auto value) HWY_ATTR { return hn::Mul(factor, value); });
}

void add(ConstTile terms, Tile values) {
  combine(terms, values, [](auto term, auto value) HWY_ATTR { return hn::Add(term, value); });
}

}  // namespace headbench::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench::simd {
HWY_EXPORT(silu);
HWY_EXPORT(squash);
HWY_EXPORT(relu_backward);
HWY_EXPORT(multiply);
HWY_EXPORT(add);

void silu(Tile values, Tile slopes) { HWY_DYNAMIC_DISPATCH(silu)(values, slopes); }

void squash(Tile values, float knee) { HWY_DYNAMIC_DISPATCH(squash)(values, knee); }

void relu_backward(ConstTile outputs, Tile gradient) {
  HWY_DYNAMIC_DISPATCH(relu_backward)(outputs, gradient);
}

void multiply(ConstTile factors, Tile values) { HWY_DYNAMIC_DISPATCH(multiply)(factors, values); }

void add(ConstTile terms, Tile values) { HWY_DYNAMIC_DISPATCH(add)(terms, values); }

}  // namespace headbench::simd
#endif
