#include "headbench/simd/activation.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "activation.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace headbench::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;

void silu(Tile values, Tile slopes) {
  const Floats d;
  const auto one = hn::Set(d, 1);
  const auto limit = hn::Set(d, 40);  // keeps the sigmoid clear of overflow and of denormals
  for (size_t row = 0; row < values.size(); ++row) {
    for (size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
      const auto x = hn::LoadU(d, &values[row][lane]);
      const auto exponent = hn::Clamp(hn::Neg(x), hn::Neg(limit), limit);
      const auto sigmoid = hn::Div(one, hn::Add(one, hn::Exp(d, exponent)));
      const auto y = hn::Mul(x, sigmoid);
      hn::StoreU(y, d, &values[row][lane]);
      if (slopes.empty()) continue;
      hn::StoreU(hn::MulAdd(y, hn::Sub(one, sigmoid), sigmoid), d, &slopes[row][lane]);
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
HWY_EXPORT(relu_backward);
HWY_EXPORT(multiply);
HWY_EXPORT(add);

void silu(Tile values, Tile slopes) { HWY_DYNAMIC_DISPATCH(silu)(values, slopes); }

void relu_backward(ConstTile outputs, Tile gradient) {
  HWY_DYNAMIC_DISPATCH(relu_backward)(outputs, gradient);
}

void multiply(ConstTile factors, Tile values) { HWY_DYNAMIC_DISPATCH(multiply)(factors, values); }

void add(ConstTile terms, Tile values) { HWY_DYNAMIC_DISPATCH(add)(terms, values); }

}  // namespace headbench::simd
#endif
