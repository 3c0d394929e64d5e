#include "harness/statistics/holm.hpp"

#include <algorithm>
#include <numeric>

namespace headbench::statistics {

std::vector<double> holm(const std::vector<double>& p_values) {
  std::vector<size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t test) { return p_values[test]; });
  std::vector<double> adjusted(p_values.size());
  double largest = 0;
  for (size_t remaining = order.size(); const size_t test : order) {
    largest = std::max(largest, static_cast<double>(remaining--) * p_values[test]);
    adjusted[test] = std::min(largest, 1.0);
  }
  return adjusted;
}

}  // namespace headbench::statistics
