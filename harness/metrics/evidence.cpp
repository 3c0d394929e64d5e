#include "harness/metrics/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace headbench::metrics {

double Sorted::quantile(double p) const {
  const double position = std::clamp(p * (count() + 1) - 1, 0.0, count() - 1);
  const auto below = std::min(static_cast<size_t>(position), values.size() - 2);
  return std::lerp(values[below], values[below + 1], position - static_cast<double>(below));
}

double Sorted::mean_distance(double value) const {
  const auto distance = [&](double draw) { return std::abs(draw - value); };
  return std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(), distance) / count();
}

double Sorted::exact_crps(double value) const {
  double sum = 0;
  for (double below = 0; const double draw : values) {
    sum += (draw - value) * ((draw > value ? count() - 1 : 0) - below);
    below += 1;
  }
  return 2 * sum / (count() * (count() - 1));
}

double Rank::chance_between(double from, double to, double count) const {
  const double begin = below;
  const double length = tied + 1.0;
  const double overlap =
      std::min(begin + length, to * (count + 1)) - std::max(begin, from * (count + 1));
  return std::max(overlap, 0.0) / length;
}

Rank rank_of(double value, const Sorted& among) {
  // A bisection without branches, half of which the processor would guess wrong.
  const std::vector<double>& x = among.values;
  size_t below = 0;
  for (size_t left = x.size(); left > 1; left -= left / 2) {
    below += x[below + left / 2 - 1] < value ? left / 2 : 0;
  }
  below += x[below] < value ? 1 : 0;
  size_t up_to = below;
  while (up_to < x.size() && x[up_to] == value) ++up_to;
  return {static_cast<uint32_t>(below), static_cast<uint32_t>(up_to - below)};
}

void rank_all(const Sorted& values, const Sorted& among, std::vector<Rank>& ranks) {
  const std::vector<double>& others = among.values;
  ranks.clear();
  uint32_t below = 0;
  uint32_t up_to = 0;
  for (const double value : values.values) {
    while (below < others.size() && others[below] < value) ++below;
    up_to = std::max(up_to, below);
    while (up_to < others.size() && others[up_to] == value) ++up_to;
    ranks.push_back({below, up_to - below});
  }
}

double mean_distance(const Sorted& draws, const Sorted& others, std::span<const Rank> ranks) {
  // About their mean the others sum to zero, so those below a draw tell of those above it too.
  thread_local std::vector<double> sums;
  sums.resize(others.values.size() + 1);
  std::transform_inclusive_scan(others.values.begin(), others.values.end(), sums.begin() + 1,
                                std::plus(), [&](double other) { return other - others.mean; });
  double total = 0;
  for (size_t i = 0; i < ranks.size(); ++i) {
    const double draw = draws.values[i] - others.mean;
    total +=
        draw * (2.0 * ranks[i].below - others.count()) - 2 * sums[ranks[i].below] + sums.back();
  }
  return total / (draws.count() * others.count());
}

}  // namespace headbench::metrics
