#include "headbench/simd/adamw.hpp"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adamw.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace headbench::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;

double sum_of_squares(ConstTile values) {
  const Floats d;
  auto total = hn::Zero(d);
  for (const Lanes& row : values) {
    auto sum = hn::Zero(d);
    for (size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
      const auto value = hn::LoadU(d, &row[lane]);
      sum = hn::MulAdd(value, value, sum);
    }
    total = hn::Add(total, sum);
  }
  return hn::GetLane(hn::SumOfLanes(d, total));
}

// The moments of a dead unit decay for ever, and denormal numbers are slow.
HWY_INLINE hn::Vec<Floats> flush(hn::Vec<Floats> moment) {
  return hn::IfThenZeroElse(hn::Lt(hn::Abs(moment), hn::Set(Floats(), 1e-30F)), moment);
}

void adamw(const AdamWStep& step, ConstTile gradient, Tile means, Tile squares, Tile weights) {
  const Floats d;
  const auto number = static_cast<float>(step.number);
  const float root = std::sqrt(1 - std::pow(adam_beta2, number));
  const auto rate = hn::Set(d, step.rate * root / (1 - std::pow(adam_beta1, number)));
  const auto epsilon = hn::Set(d, adam_epsilon * root);
  const auto kept = hn::Set(d, 1 - step.rate * step.weight_decay);
  const auto scale = hn::Set(d, step.gradient_scale);
  for (size_t row = 0; row < weights.size(); ++row) {
    for (size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
      const auto g = hn::Mul(scale, hn::LoadU(d, &gradient[row][lane]));
      auto mean = hn::LoadU(d, &means[row][lane]);
      auto square = hn::LoadU(d, &squares[row][lane]);
      mean = flush(hn::MulAdd(hn::Set(d, 1 - adam_beta1), hn::Sub(g, mean), mean));
      square = flush(hn::MulAdd(hn::Set(d, 1 - adam_beta2), hn::MulSub(g, g, square), square));
      hn::StoreU(mean, d, &means[row][lane]);
      hn::StoreU(square, d, &squares[row][lane]);
      const auto direction = hn::Div(mean, hn::Add(hn::Sqrt(square), epsilon));
      const auto weight = hn::Mul(kept, hn::LoadU(d, &weights[row][lane]));
      hn::StoreU(hn::NegMulAdd(rate, direction, weight), d, &weights[row][lane]);
    }
  }
}

}  // namespace headbench::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench::simd {
HWY_EXPORT(sum_of_squares);
HWY_EXPORT(adamw);

double sum_of_squares(ConstTile values) { return HWY_DYNAMIC_DISPATCH(sum_of_squares)(values); }

void adamw(const AdamWStep& step, ConstTile gradient, Tile means, Tile squares, Tile weights) {
  HWY_DYNAMIC_DISPATCH(adamw)(step, gradient, means, squares, weights);
}

}  // namespace headbench::simd
#endif
