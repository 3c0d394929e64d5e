#include "tests/benchmarks/peak.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/benchmarks/peak.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace headbench::testing::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

double run_multiply_adds() {
  constexpr size_t chains = 12;
  constexpr size_t rounds = 20'000'000;
  const hn::CappedTag<float, 16> d;
  volatile float opaque = 0.5F;  // or the compiler could work the sums out
  const auto half = hn::Set(d, opaque);
  hn::Vec<decltype(d)> sums[chains];
  for (auto& sum : sums) sum = hn::Set(d, opaque);
  for (size_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
    for (auto& sum : sums) sum = hn::MulAdd(sum, half, half);
  }
  for (const auto& sum : sums) opaque = hn::GetLane(sum);
  return static_cast<double>(2 * chains * rounds * hn::Lanes(d));
}

}  // namespace headbench::testing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench::testing {
HWY_EXPORT(run_multiply_adds);

double run_multiply_adds() { return HWY_DYNAMIC_DISPATCH(run_multiply_adds)(); }

}  // namespace headbench::testing
#endif
