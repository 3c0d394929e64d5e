#include "harness/metrics/path_kernels.hpp"

#include <algorithm>
#include <cmath>

#include "headbench/simd/transpose.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "harness/metrics/path_kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace headbench::metrics::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
constexpr size_t width = hn::MaxLanes(Floats());

// Few enough terms for a float32 sum to keep seven digits.
constexpr size_t run_length = 256;

// Steps x stride, with a vector of zeros after each step's draws.
struct Padded {
  explicit Padded(const Paths& paths)
      : horizon(paths.horizon()), stride(paths.draws + width), values(horizon * stride) {
    simd::transpose_matrix({paths.values.data(), paths.draws, horizon, horizon}, values.data(),
                           stride);
  }

  size_t horizon, stride;
  std::vector<float> values;
};

HWY_INLINE double total(hn::Vec<Floats> sums) {
  return hn::GetLane(hn::SumOfLanes(Floats(), sums));
}

// From `point`, whose steps are `point_stride` apart, to each of the draws from `first` to `end`.
HWY_INLINE double sum_distances(const Padded& paths, const float* point, size_t point_stride,
                                size_t first, size_t end) {
  const Floats d;
  auto sums = hn::Zero(d);
  for (size_t draw = first; draw < end; draw += width) {
    auto squares = hn::Zero(d);
    for (size_t step = 0; step < paths.horizon; ++step) {
      const auto gap = hn::Sub(hn::Set(d, point[step * point_stride]),
                               hn::LoadU(d, &paths.values[step * paths.stride + draw]));
      squares = hn::MulAdd(gap, gap, squares);
    }
    sums = hn::Add(sums, hn::IfThenElseZero(hn::FirstN(d, end - draw), hn::Sqrt(squares)));
  }
  return total(sums);
}

PathDistances mean_path_distances(const Paths& paths, std::span<const float> point) {
  const Padded padded(paths);
  double to_point = 0;
  for (size_t first = 0; first < paths.draws; first += run_length) {
    to_point +=
        sum_distances(padded, point.data(), 1, first, std::min(paths.draws, first + run_length));
  }
  double between = 0;
  size_t pairs = 0;
  for (size_t draw = 0; draw + 1 < paths.draws; ++draw) {
    const size_t end = std::min(paths.draws, draw + 1 + run_length);
    between += sum_distances(padded, &padded.values[draw], padded.stride, draw + 1, end);
    pairs += end - draw - 1;
  }
  return {paths.unit * to_point / static_cast<double>(paths.draws),
          paths.unit * between / static_cast<double>(pairs)};
}

Variogram variogram_of(const Paths& paths) {
  const Floats d;
  const Padded padded(paths);
  const auto count = static_cast<double>(paths.draws);
  const double root_unit = std::sqrt(paths.unit);
  Variogram variogram;
  variogram.means.reserve(padded.horizon * (padded.horizon - 1) / 2);
  for (size_t i = 0; i < padded.horizon; ++i) {
    for (size_t j = i + 1; j < padded.horizon; ++j) {
      double roots = 0;
      double gaps = 0;
      for (size_t first = 0; first < paths.draws; first += run_length) {
        auto root_sums = hn::Zero(d);
        auto gap_sums = hn::Zero(d);
        for (size_t draw = first; draw < std::min(paths.draws, first + run_length); draw += width) {
          const auto gap = hn::AbsDiff(hn::LoadU(d, &padded.values[i * padded.stride + draw]),
                                       hn::LoadU(d, &padded.values[j * padded.stride + draw]));
          root_sums = hn::Add(root_sums, hn::Sqrt(gap));
          gap_sums = hn::Add(gap_sums, gap);
        }
        roots += total(root_sums);
        gaps += total(gap_sums);
      }
      const double mean = roots / count;
      variogram.means.push_back(root_unit * mean);
      variogram.noise += gaps - mean * roots;
    }
  }
  variogram.noise *= paths.draws > 1 ? paths.unit / (count * (count - 1)) : 0;
  return variogram;
}

}  // namespace headbench::metrics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench::metrics {
HWY_EXPORT(mean_path_distances);
HWY_EXPORT(variogram_of);

PathDistances mean_path_distances(const Paths& paths, std::span<const float> point) {
  return HWY_DYNAMIC_DISPATCH(mean_path_distances)(paths, point);
}

Variogram variogram_of(const Paths& paths) { return HWY_DYNAMIC_DISPATCH(variogram_of)(paths); }

}  // namespace headbench::metrics
#endif
