#include "euler_maruyama.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "euler_maruyama.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace headbench::double_well::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void euler_maruyama(float dt, float deviation, ConstTile normals, Lanes& positions) {
  const hn::CappedTag<float, 16> d;
  for (const Lanes& normal : normals) {
    for (size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
      const auto x = hn::LoadU(d, &positions[lane]);
      const auto drift = hn::NegMulAdd(hn::Mul(x, x), x, x);
      const auto shaken = hn::MulAdd(hn::Set(d, deviation), hn::LoadU(d, &normal[lane]), x);
      hn::StoreU(hn::MulAdd(hn::Set(d, dt), drift, shaken), d, &positions[lane]);
    }
  }
}

}  // namespace headbench::double_well::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench::double_well {
HWY_EXPORT(euler_maruyama);

void euler_maruyama(float dt, float deviation, ConstTile normals, Lanes& positions) {
  HWY_DYNAMIC_DISPATCH(euler_maruyama)(dt, deviation, normals, positions);
}

}  // namespace headbench::double_well
#endif
