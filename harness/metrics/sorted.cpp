// Sorted::assign, which every step of every context goes through.
#include "harness/metrics/evidence.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "harness/metrics/sorted.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace headbench::metrics::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Sums about the median lose nothing to a large offset, and are exactly zero for a point.
struct Sums {
  double middle, plain = 0, squares = 0, weighted = 0;
};

// Takes whole vectors from `next` on.
template <size_t Width>
HWY_INLINE void take(std::span<const float> scaled, double offset, double factor, double* values,
                     size_t& next, Sums& sums) {
  const hn::CappedTag<double, Width> d;
  const hn::Rebind<float, decltype(d)> floats;
  auto plain = hn::Zero(d);
  auto squares = plain;
  auto weighted = plain;
  auto place = hn::Iota(d, static_cast<double>(next));
  for (; next + hn::Lanes(d) <= scaled.size(); next += hn::Lanes(d)) {
    const auto value = hn::PromoteTo(d, hn::LoadU(floats, &scaled[next]));
    const auto centred = hn::Sub(value, hn::Set(d, sums.middle));
    plain = hn::Add(plain, centred);
    squares = hn::MulAdd(centred, centred, squares);
    weighted = hn::MulAdd(place, centred, weighted);
    place = hn::Add(place, hn::Set(d, static_cast<double>(hn::Lanes(d))));
    hn::StoreU(hn::Add(hn::Set(d, offset), hn::Mul(hn::Set(d, factor), value)), d, values + next);
  }
  sums.plain += hn::GetLane(hn::SumOfLanes(d, plain));
  sums.squares += hn::GetLane(hn::SumOfLanes(d, squares));
  sums.weighted += hn::GetLane(hn::SumOfLanes(d, weighted));
}

void assign_sorted(std::span<const float> scaled, double offset, double factor, Sorted& out) {
  out.values.resize(scaled.size());
  const double n = out.count();
  const double per_draw = 1 / n;
  const double per_other = 1 / (n - 1);
  Sums sums{scaled[scaled.size() / 2]};
  size_t next = 0;
  take<4>(scaled, offset, factor, out.values.data(), next, sums);
  take<1>(scaled, offset, factor, out.values.data(), next, sums);
  out.mean = offset + factor * (sums.middle + sums.plain * per_draw);
  out.variance = factor * factor * (sums.squares - sums.plain * sums.plain * per_draw) * per_other;
  out.half_spread = factor * (2 * sums.weighted * per_other - sums.plain) * per_draw;
}

}  // namespace headbench::metrics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench::metrics {
HWY_EXPORT(assign_sorted);

void Sorted::assign(std::span<const float> scaled, double offset, double factor) {
  HWY_DYNAMIC_DISPATCH(assign_sorted)(scaled, offset, factor, *this);
}

}  // namespace headbench::metrics
#endif
