#include "harness/statistics/bell.hpp"

#include <cmath>
#include <numeric>

namespace headbench::statistics {

double distance_from_bell(std::span<const float> sorted) {
  const auto count = static_cast<double>(sorted.size());
  const double mean = std::accumulate(sorted.begin(), sorted.end(), 0.0) / count;
  double squares = 0;
  for (const double value : sorted) squares += (value - mean) * (value - mean);
  if (squares == 0) return 0;
  const double unit = std::sqrt(2 * squares / count);
  double distance = 0;
  for (size_t i = 1; i < sorted.size(); ++i) {
    const double width = sorted[i] - sorted[i - 1];
    const double normal = std::erfc((mean - sorted[i] + width / 2) / unit) / 2;
    distance += width * std::pow(static_cast<double>(i) / count - normal, 2);
  }
  return distance;
}

}  // namespace headbench::statistics
