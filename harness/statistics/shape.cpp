#include "harness/statistics/shape.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace headbench::statistics {
namespace {

// The excess crps of the normal law with the same mean and variance, in standard deviations.
double excess_of_normal(std::span<const float> sorted) {
  const auto count = static_cast<double>(sorted.size());
  const double mean = std::accumulate(sorted.begin(), sorted.end(), 0.0) / count;
  double squares = 0;
  for (const double value : sorted) squares += (value - mean) * (value - mean);
  const double deviation = std::sqrt(squares / count);
  double excess = 0;
  for (size_t i = 1; i < sorted.size(); ++i) {
    const double width = (sorted[i] - sorted[i - 1]) / deviation;
    const double middle = (sorted[i] - mean) / deviation - width / 2;
    const double normal = std::erfc(-middle / std::numbers::sqrt2) / 2;
    excess += width * std::pow(static_cast<double>(i) / count - normal, 2);
  }
  return excess;
}

// The chance that it would take to fill the valleys of a histogram whose bins are equally likely.
double depth_of_valleys(std::span<const float> sorted) {
  constexpr size_t bins = 16;
  const auto edge = [&](size_t i) { return sorted[i * (sorted.size() - 1) / bins]; };
  std::array<double, bins> widths{};
  for (size_t bin = 0; bin < bins; ++bin) widths[bin] = edge(bin + 1) - edge(bin);
  double depth = 0;
  for (const auto* bin = widths.cbegin() + 1; bin + 1 < widths.cend(); ++bin) {
    const double rim = std::max(*std::min_element(widths.cbegin(), bin),
                                *std::min_element(bin + 1, widths.cend()));
    if (*bin > rim) depth += (*bin / rim - 1) / bins;
  }
  return std::min(depth, 1.0);
}

}  // namespace

double unlikeness_to_bell(std::span<const float> sorted) {
  if (sorted.front() == sorted.back()) return 0;
  return std::sqrt(excess_of_normal(sorted)) + depth_of_valleys(sorted);
}

}  // namespace headbench::statistics
