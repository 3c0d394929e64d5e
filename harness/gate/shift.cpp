#include "harness/gate/shift.hpp"

#include <numeric>

#include <fmt/format.h>

namespace headbench::gate {
namespace {
using SeedScore = std::pair<int64_t, double>;

// The variance of a score between training seeds, pooled over groups that may differ in their mean.
class SeedNoise {
 public:
  // A seed that repeats its score tells nothing new, so it counts only in its first group.
  void add_group(const std::vector<SeedScore>& scores) {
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

  double dof() const { return dof_; }
  double variance() const { return dof_ > 0 ? squares_ / dof_ : 0; }
  size_t distinct_scores() const { return seen_.size(); }

 private:
  std::set<SeedScore> seen_;
  double squares_ = 0, dof_ = 0;
};

// With normal noise, a variance this many times one of 6 degrees of freedom has a chance of 1e-5.
constexpr double erratic_ratio = 150;
constexpr double erratic_dof = 6;

void add_seeds(SeedNoise& noise, const Entry& entry, const std::string& metric) {
  std::vector<SeedScore> scores;
  for (const Cell& cell : entry.cells) {
    if (const Score* score = cell.scores().find({metric}))
      scores.emplace_back(cell.key.seed, score->value);
  }
  noise.add_group(scores);
}

double mean_score(const Entry& entry, const std::string& metric) {
  return entry.estimate({metric}).value;
}

// Busy neighbours on shared caches and hyperthreads change processor time by less than this.
constexpr double smallest_ratio = 1.5;
constexpr double smallest_seconds = 0.25;

std::string hardware_of(const Cell& cell) {
  return cell.origin.platform.processor + cell.origin.platform.instruction_set;
}

double median_seconds(const Entry& entry, const std::string& hardware) {
  std::vector<double> seconds;
  for (const Cell& cell : entry.cells) {
    if (hardware_of(cell) == hardware) seconds.push_back(cell.cost.seconds());
  }
  std::ranges::sort(seconds);
  return seconds.empty() ? NAN : seconds[seconds.size() / 2];
}

}  // namespace

std::string scale_metric(const std::string& metric) {
  if (metric == "bias") return "crps";
  return metric.starts_with("excess_") ? metric.substr(metric.find('_') + 1) : metric;
}

Shift measure_shift(const Entry& baseline, const Entry& candidate,
                    std::span<const Entry* const> earlier, const std::string& metric) {
  Shift shift{metric, mean_score(baseline, metric), mean_score(candidate, metric)};
  const Goal goal = candidate.goal(metric);
  shift.scale =
      std::abs(goal.target != 0 ? goal.target : mean_score(baseline, scale_metric(metric)));
  shift.worsening = difference_on_contexts(candidate, baseline, metric);
  shift.worsening.value = goal.badness(shift.after) - goal.badness(shift.before);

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
    if (baseline.cells[0].key.seed != candidate.cells[0].key.seed) shift.worsening.std_error = NAN;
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

std::string slowdown(const Entry& baseline, const Entry& candidate) {
  for (const Cell& cell : candidate.cells) {
    if (cell.cost.seconds() < smallest_seconds) continue;
    const double before = median_seconds(baseline, hardware_of(cell));
    const double after = median_seconds(candidate, hardware_of(cell));
    if (after > before * smallest_ratio && after > before + smallest_seconds) {
      return fmt::format("{:.2f} s a cell, not {:.2f} s", after, before);
    }
  }
  return "";
}

}  // namespace headbench::gate
