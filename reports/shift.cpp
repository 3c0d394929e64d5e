#include "reports/shift.hpp"

#include <algorithm>

#include "harness/statistics/seed_noise.hpp"

namespace headbench::reports {
namespace {
using statistics::SeedNoise;

// With normal noise, a variance this many times one of 6 degrees of freedom has a chance of 1e-5.
constexpr double erratic_ratio = 150;
constexpr double erratic_dof = 6;

void add_seeds(SeedNoise& noise, const Entry& entry, const std::string& metric) {
  std::vector<statistics::SeedScore> scores;
  for (const store::Cell& cell : entry.cells) {
    if (const auto* found = cell.find(metric)) scores.emplace_back(cell.seed, found->find()->value);
  }
  noise.add_group(scores);
}

double mean_score(const Entry& entry, const std::string& metric) {
  return entry.estimate(metric).value;
}

}  // namespace

std::string scale_metric(const std::string& metric) {
  if (metric == "bias") return "crps";
  return metric.starts_with("excess_") ? metric.substr(metric.find('_') + 1) : metric;
}

Shift measure_shift(const Entry& baseline, const Entry& candidate,
                    std::span<const Entry* const> earlier, const std::string& metric) {
  Shift shift{metric, mean_score(baseline, metric), mean_score(candidate, metric)};
  const store::MetricScores& kind = *candidate.cells[0].find(metric);
  const auto badness = [&](double value) {
    return kind.goal == "target" ? std::abs(value - kind.target) : value;
  };
  shift.scale =
      std::abs(kind.target != 0 ? kind.target : mean_score(baseline, scale_metric(metric)));
  shift.worsening = difference_on_contexts(candidate, baseline, metric);
  shift.worsening.value = badness(shift.after) - badness(shift.before);

  SeedNoise pooled, own;
  add_seeds(own, candidate, metric);
  add_seeds(pooled, baseline, metric);
  const auto baseline_seeds = static_cast<double>(pooled.distinct_scores());
  for (const Entry* night : earlier) add_seeds(pooled, *night, metric);
  shift.is_erratic = pooled.dof() >= erratic_dof &&
                     own.variance() > erratic_ratio * pooled.variance() &&
                     std::sqrt(own.variance()) > shift.worsening.std_error;
  add_seeds(pooled, candidate, metric);

  if (pooled.dof() == 0) {
    // One seed on each side: the same seed makes a verdict on these two models, and another none.
    if (baseline.cells[0].seed != candidate.cells[0].seed) shift.worsening.std_error = NAN;
    return shift;
  }
  // Training has a long tail of bad seeds. One of them raises the night's own variance along with
  // its mean, and so raises no alarm.
  const double variance =
      pooled.variance() / baseline_seeds +
      std::max(pooled.variance(), own.variance()) / static_cast<double>(candidate.cells.size());
  shift.worsening = statistics::with_error(shift.worsening, {0, std::sqrt(variance), pooled.dof()});
  return shift;
}

}  // namespace headbench::reports
