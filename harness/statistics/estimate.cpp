#include "harness/statistics/estimate.hpp"

#include <numbers>
#include <numeric>
#include <utility>

#include <boost/math/distributions/students_t.hpp>

namespace headbench::statistics {

double Estimate::half_width(double level) const {
  if (!std::isfinite(std_error)) return NAN;
  return std_error * quantile(boost::math::students_t(dof), (1 + level) / 2);
}

double Estimate::p_value(double null) const {
  if (!std::isfinite(std_error) || value == null) return 1;
  if (std_error == 0) return 0;
  return 2 * cdf(boost::math::students_t(dof), -std::abs(value - null) / std_error);
}

Estimate with_error(const Estimate& estimate, const Estimate& error) {
  if (!(error.std_error > 0)) return estimate;
  const double total = std::hypot(estimate.std_error, error.std_error);
  // Welch and Satterthwaite's degrees of freedom.
  const auto weight = [&](const Estimate& part) {
    return std::pow(part.std_error / total, 4) / part.dof;
  };
  return {estimate.value, total, 1 / (weight(estimate) + weight(error))};
}

Estimate with_seed_variation(const Estimate& estimate, std::span<const double> seed_values) {
  return with_error(estimate, mean_of_blocks(seed_values, seed_values.size() - 1));
}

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
