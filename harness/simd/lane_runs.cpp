#include "lane_runs.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lane_runs.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "mask_bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace headbench::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
constexpr size_t width = hn::MaxLanes(Floats());

LaneRuns leading_runs(ConstTile in) {
  const Floats d;
  LaneRuns runs;
  for (const Lanes& row : in) {
    // The last vector overlaps the one before it, so that no load leaves the row.
    uint64_t like_previous = 0;
#pragma GCC unroll 8
    for (size_t first = 1; first < lane_count; first += width) {
      const size_t lane = HWY_MIN(first, lane_count - width);
      const auto same = hn::Eq(hn::LoadU(d, &row[lane]), hn::LoadU(d, &row[lane - 1]));
      like_previous |= bits_of(d, same) << lane;
    }
    const uint64_t starts = runs.starts | ~like_previous;
    if (std::popcount(starts) > LaneRuns::most) break;
    runs = {runs.rows + 1, starts};
  }
  return runs;
}

}  // namespace headbench::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench::simd {
HWY_EXPORT(leading_runs);

LaneRuns leading_runs(ConstTile in) { return HWY_DYNAMIC_DISPATCH(leading_runs)(in); }

}  // namespace headbench::simd
#endif
