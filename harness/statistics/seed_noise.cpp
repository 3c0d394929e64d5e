#include "harness/statistics/seed_noise.hpp"

#include <numeric>

namespace headbench::statistics {

void SeedNoise::add_group(const std::vector<SeedScore>& scores) {
  std::vector<double> values;
  for (const SeedScore& score : scores) {
    if (seen_.insert(score).second) values.push_back(score.second);
  }
  if (values.empty()) return;
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  for (const double value : values) squares_ += (value - mean) * (value - mean);
  dof_ += count - 1;
}

}  // namespace headbench::statistics
