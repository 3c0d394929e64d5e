#include "reports/figures/marginals.hpp"

#include <algorithm>
#include <numbers>

namespace headbench::reports {
namespace {

constexpr size_t grid_points = 150;

double grid_step(Range range) { return range.width() / (grid_points - 1); }

// Normal kernels on ascending quantiles that each have the chance `weight`. Where those lie further
// apart than the bandwidth, as in a tail, a kernel is as wide as its nearer neighbour is far.
std::vector<double> smooth(const std::vector<double>& values, double weight,
                           const std::function<double(double)>& bandwidth_at, Range range) {
  std::vector<double> heights(grid_points);
  const double step = grid_step(range);
  for (size_t i = 0; i < values.size(); ++i) {
    const double gap = std::fmin(i > 0 ? values[i] - values[i - 1] : NAN,
                                 i + 1 < values.size() ? values[i + 1] - values[i] : NAN);
    const double width = std::fmax(bandwidth_at(values[i]), 0.7 * gap);
    const auto index_at = [&](double value) {
      return static_cast<size_t>(
          std::clamp(std::ceil((value - range.low) / step), 0.0, double{grid_points}));
    };
    for (size_t at = index_at(values[i] - 4 * width); at < index_at(values[i] + 4 * width); ++at) {
      const double z = (range.low + step * static_cast<double>(at) - values[i]) / width;
      heights[at] += weight * std::exp(-z * z / 2) / (width * std::sqrt(2 * std::numbers::pi));
    }
  }
  return heights;
}

// The plug-in rule for the least squared error. It starts narrow and widens while the curvature
// that it sees is noise, since a rule that starts wide never finds many small modes.
double bandwidth_for(const std::vector<double>& values, double draws, Range range) {
  const double step = grid_step(range);
  double bandwidth = 0.7 * step;
  for (int round = 0; round < 6; ++round) {
    const std::vector<double> pilot = smooth(
        values, 1 / static_cast<double>(values.size()), [&](double) { return 1.6 * bandwidth; },
        range);
    double curvature = 0;
    for (size_t at = 1; at + 1 < grid_points; ++at)
      curvature += std::pow(pilot[at - 1] - 2 * pilot[at] + pilot[at + 1], 2);
    bandwidth =
        step *
        std::clamp(std::pow(std::numbers::inv_sqrtpi / 2 / (draws * curvature * step * step), 0.2),
                   0.7, 10.0);
  }
  return bandwidth;
}

}  // namespace

Marginals::Marginals(const Example& example, std::span<const float> quantiles)
    : steps_(example.future.size() + 1),
      draws_(std::max(example.draws, quantiles.size() / horizon())) {
  const size_t levels = quantiles.size() / horizon();
  for (size_t i = 0; i < quantiles.size(); ++i) {
    steps_[0].push_back(example.scale.undo(quantiles[i]));
    steps_[1 + i / levels].push_back(steps_[0].back());
  }
  std::ranges::sort(steps_[0]);
  // Values that differ by float32's rounding alone are one, or a point mass would fall apart.
  for (std::vector<double>& values : steps_) {
    for (double last = NAN; double& value : values) {
      const double noise = 1e-6 * (example.scale.deviation + std::abs(value - example.scale.mean));
      value = last = std::abs(value) < noise ? 0 : value - last < noise ? last : value;
    }
  }
}

double Marginals::quantile(size_t step, double level) const {
  const std::vector<double>& values = steps_[step];
  const auto size = static_cast<double>(values.size());
  const double place = std::clamp(level * size - 0.5, 0.0, size - 1);
  return std::lerp(values[static_cast<size_t>(place)],
                   values[static_cast<size_t>(std::ceil(place))], place - std::floor(place));
}

// The inverse of quantile. Counting instead would draw a comb where bins hold few quantiles.
double Marginals::chance_below(size_t step, double value) const {
  const std::vector<double>& values = steps_[step];
  const auto above = std::ranges::lower_bound(values, value);
  if (above == values.begin()) return 0;
  if (above == values.end()) return 1;
  const double between = (value - above[-1]) / (*above - above[-1]);
  return (static_cast<double>(above - values.begin()) - 0.5 + between) /
         static_cast<double>(values.size());
}

double Marginals::chance_within(size_t step, Range range) const {
  return chance_below(step, range.high) - chance_below(step, range.low);
}

Density Marginals::density(size_t step, Range range) const {
  // Fewer can tie by rounding.
  constexpr double least_atom = 0.025;
  const std::vector<double>& values = steps_[step];
  const auto count = static_cast<double>(values.size());
  Density density;
  std::vector<double> spread;
  for (auto first = values.begin(); first != values.end();) {
    const auto end = std::upper_bound(first, values.end(), *first);
    if (const auto ties = static_cast<double>(end - first);
        ties >= std::max(std::min(3.0, count), least_atom * count)) {
      density.atoms.push_back({*first, ties / count});
    } else {
      spread.insert(spread.end(), first, end);
    }
    first = end;
  }
  if (spread.empty()) return density;

  const double share = static_cast<double>(spread.size()) / count;
  // The eye wants more smoothing than the squared error does.
  const double bandwidth = 1.3 * bandwidth_for(spread, share * static_cast<double>(draws_), range);
  // Nothing lies below a point mass that is lowest, so kernels are mirrored at it.
  if (const double floor = values[0];
      floor < spread[0] && floor > range.low && floor < range.high) {
    range.low = floor;
    std::vector<double> mirrored(spread.rbegin(), spread.rend());
    for (double& value : mirrored) value = 2 * floor - value;
    spread.insert(spread.begin(), mirrored.begin(), mirrored.end());
  }
  // A spike asks for narrow kernels, which must widen far below it.
  const std::vector<double> pilot =
      smooth(spread, 1 / count, [&](double) { return bandwidth; }, range);
  const double peak = std::ranges::max(pilot), spacing = grid_step(range);
  const auto bandwidth_at = [&](double value) {
    const double height =
        pilot[std::lround(std::clamp((value - range.low) / spacing, 0.0, grid_points - 1.0))];
    return std::max(bandwidth, spacing * std::fmin(0.4 * std::sqrt(peak / height), 4));
  };
  for (const double height : smooth(spread, 1 / count, bandwidth_at, range))
    density.curve.push_back(
        {range.low + spacing * static_cast<double>(density.curve.size()), height});
  return density;
}

}  // namespace headbench::reports
