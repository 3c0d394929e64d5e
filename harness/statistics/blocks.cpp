#include "harness/statistics/blocks.hpp"

#include <numbers>
#include <numeric>
#include <utility>

namespace headbench::statistics {

size_t dependent_dof(size_t contexts, double horizons) {
  // Overlap thins out waves shorter than about eight horizons, and persistence longer ones too.
  const double waves = std::min(horizons / 4, 0.4 * std::pow(contexts, 2.0 / 3));
  return std::min(static_cast<size_t>(std::clamp(waves, 2.0, 20.0)), block_count(contexts) - 1);
}

Estimate mean_of_blocks(std::span<const double> blocks, size_t dof) {
  const auto count = static_cast<double>(blocks.size());
  const double mean = std::accumulate(blocks.begin(), blocks.end(), 0.0) / count;
  if (dof == 0) return {mean};
  double power = 0;
  if (dof + 1 == blocks.size()) {
    for (const double block : blocks) power += (block - mean) * (block - mean);
  } else {
    for (size_t wave = 1; wave <= dof; ++wave) {
      const double angle = std::numbers::pi * static_cast<double>(wave) / count;
      const double twice_cosine = 2 * std::cos(angle);
      double height = std::cos(angle / 2);
      double before = height;
      double sum = 0;
      for (const double block : blocks) {
        sum += height * (block - mean);
        before = std::exchange(height, twice_cosine * height - before);
      }
      power += 2 * sum * sum / count;
    }
  }
  return {mean, std::sqrt(power / static_cast<double>(dof) / count), static_cast<double>(dof)};
}

}  // namespace headbench::statistics
