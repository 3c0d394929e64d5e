#include "harness/statistics/estimate.hpp"

#include <numeric>

#include <boost/math/distributions/students_t.hpp>

namespace headbench::statistics {

// In long double, its default, it takes half of a large leaderboard's time.
using StudentsT = boost::math::students_t_distribution<
    double, boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

double Estimate::half_width(double level) const {
  if (!std::isfinite(std_error)) return NAN;
  return std_error * quantile(StudentsT(dof), (1 + level) / 2);
}

double Estimate::p_value(double null) const {
  if (!std::isfinite(std_error) || value == null) return 1;
  if (std_error == 0) return 0;
  return 2 * cdf(StudentsT(dof), -std::abs(value - null) / std_error);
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
  const Estimate seeds = mean_of_independent(seed_values);
  if (!(seeds.std_error > 0)) return estimate;
  Estimate total = with_error(estimate, seeds);
  // Welch's degrees of freedom give too short an interval when a few seeds agree by luck.
  const double share = std::pow(seeds.std_error / total.std_error, 2);
  total.dof = 1 / (share / seeds.dof + (1 - share) / estimate.dof);
  return total;
}

Scatter::Scatter(std::span<const double> values) {
  if (values.empty()) return;
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  for (const double value : values) squares += (value - mean) * (value - mean);
  dof = count - 1;
}

Estimate mean_of_independent(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  if (values.size() < 2) return {mean};
  return {mean, std::sqrt(Scatter(values).variance() / count), count - 1};
}

}  // namespace headbench::statistics
