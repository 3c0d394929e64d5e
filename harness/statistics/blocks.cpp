#include "harness/statistics/blocks.hpp"

#include <array>
#include <numbers>
#include <numeric>
#include <utility>

namespace headbench::statistics {
namespace {

constexpr size_t waves_for(size_t dof) { return 2 * dof + 8; }
using Waves = std::array<double, waves_for(most_dependent_dof)>;

// In the cosine waves of 1, 2, ... half cycles.
Waves powers_of(std::span<const double> blocks, double mean) {
  const auto count = static_cast<double>(blocks.size());
  Waves height, before, twice_cosine, sums{};
  for (size_t wave = 0; wave < sums.size(); ++wave) {
    const double half_angle = std::numbers::pi * static_cast<double>(wave + 1) / count / 2;
    height[wave] = before[wave] = std::cos(half_angle);
    twice_cosine[wave] = 4 * height[wave] * height[wave] - 2;
  }
  for (const double block : blocks) {
    for (size_t wave = 0; wave < sums.size(); ++wave) {
      sums[wave] += height[wave] * (block - mean);
      before[wave] = std::exchange(height[wave], twice_cosine[wave] * height[wave] - before[wave]);
    }
  }
  for (double& sum : sums) sum = 2 * sum * sum / count;
  return sums;
}

struct LongRunVariance {
  double of_flat_spectrum, value;
};

// Averaged over the spectra of an AR(1) process plus noise, by how well each fits the waves.
LongRunVariance long_run_variance(std::span<const double> blocks, double mean, size_t dof) {
  struct Memory {
    double share, prior;  // of the blocks' whole length
  };
  constexpr Memory memories[] = {{0, 8},       {1 / 64.0, 1}, {1 / 32.0, 1}, {1 / 16.0, 1},
                                 {1 / 8.0, 1}, {1 / 4.0, 1},  {1 / 2.0, 1}};
  const Waves powers = powers_of(blocks, mean);
  const size_t waves = std::min({waves_for(dof), blocks.size() - 1, powers.size()});
  const size_t slowest = std::min(dof, waves);
  const double total = std::accumulate(powers.begin(), powers.begin() + waves, 0.0);
  if (total == 0) return {0, 0};

  double sum = 0, weights = 0;
  for (const auto [memory, prior] : memories) {
    for (const double noise : {0.0, 0.05}) {
      double level = 0, slow_level = 0, determinant = 1;
      for (size_t wave = 0; wave < waves; ++wave) {
        const double angle = std::numbers::pi * static_cast<double>(wave + 1) * memory;
        const double height = noise + (1 - noise) / (1 + angle * angle);
        determinant *= height;
        level += powers[wave] / height;
        if (wave < slowest) slow_level = level;
      }
      const double weight =
          prior * std::pow(total / level, static_cast<double>(waves) / 2) / std::sqrt(determinant);
      sum += weight * slow_level;
      weights += weight;
    }
  }
  const auto count = static_cast<double>(slowest);
  return {std::accumulate(powers.begin(), powers.begin() + slowest, 0.0) / count,
          sum / weights / count};
}

bool are_dependent(std::span<const double> blocks, size_t dof) {
  return dof > 0 && dof + 1 < blocks.size();
}

}  // namespace

size_t dependent_dof(size_t contexts, double horizons) {
  // Overlap thins out waves shorter than about eight horizons, and persistence longer ones too.
  const auto waves = static_cast<size_t>(std::min(horizons / 4, 0.4 * std::pow(contexts, 2.0 / 3)));
  return std::min(std::clamp<size_t>(waves, 2, most_dependent_dof), block_count(contexts) - 1);
}

Estimate mean_of_blocks(std::span<const double> blocks, size_t dof) {
  const Estimate plain = mean_of_independent(blocks);
  if (!are_dependent(blocks, dof)) return dof == 0 ? Estimate{plain.value} : plain;
  const double variance = long_run_variance(blocks, plain.value, dof).value;
  return {plain.value, std::sqrt(variance / static_cast<double>(blocks.size())),
          static_cast<double>(dof)};
}

bool drifts(std::span<const double> blocks, size_t dof) {
  if (!are_dependent(blocks, dof)) return false;
  const auto [flat, value] = long_run_variance(blocks, mean_of_independent(blocks).value, dof);
  return value > 5 * flat;
}

}  // namespace headbench::statistics
