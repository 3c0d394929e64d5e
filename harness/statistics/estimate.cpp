#include "harness/statistics/estimate.hpp"

#include <boost/math/distributions/students_t.hpp>

#include "harness/statistics/blocks.hpp"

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

}  // namespace headbench::statistics
