#include "reports/figures/marginals.hpp"

#include <algorithm>
#include <cmath>

namespace headbench::reports {

Marginals::Marginals(const Example& example, std::span<const float> quantiles)
    : steps_(example.future.size() + 1) {
  const size_t levels = quantiles.size() / horizon();
  for (size_t i = 0; i < quantiles.size(); ++i) {
    steps_[0].push_back(example.scale.undo(quantiles[i]));
    steps_[1 + i / levels].push_back(steps_[0].back());
  }
  std::ranges::sort(steps_[0]);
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

std::vector<double> Marginals::histogram(size_t step, Range range, size_t bins) const {
  const auto below_edge = [&](size_t edge) {
    return chance_below(step, std::lerp(range.low, range.high,
                                        static_cast<double>(edge) / static_cast<double>(bins)));
  };
  std::vector<double> chances(bins);
  for (size_t bin = 0; bin < bins; ++bin) chances[bin] = below_edge(bin + 1) - below_edge(bin);
  return chances;
}

}  // namespace headbench::reports
