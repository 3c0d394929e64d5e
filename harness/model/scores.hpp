#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace headbench {

// What is best in a metric.
struct Goal {
  enum class Kind {
    lower,
    truth,
    target,
    none,
    incomparable  // this cell's value means something else than another's
  };

  Kind kind = Kind::none;
  double target = 0;

  // How far a value is from the best. NaN if nothing is best, or if `truth` is needed and NaN.
  double badness(double value, double truth = NAN) const {
    if (kind == Kind::lower) return value;
    return std::abs(value - ideal(truth));
  }

  // NaN unless a value is best when it is nearest to something.
  double ideal(double truth) const {
    return kind == Kind::truth ? truth : kind == Kind::target ? target : NAN;
  }
};

// The metric that gives this one its scale, such as crps for excess_crps.
inline std::string scale_metric(const std::string& metric) {
  if (metric == "bias") return "crps";
  return metric.starts_with("excess_") ? metric.substr(metric.find('_') + 1) : metric;
}

inline constexpr const char* all_contexts = "all";

// Which score: a metric, on a slice of the contexts, at a step.
struct Measure {
  std::string metric;
  std::string slice = all_contexts;
  size_t step = 0;  // 0 for the whole horizon

  bool is_overall() const { return slice == all_contexts && step == 0; }
};

struct Score {
  std::string slice;
  size_t step;
  double value;      // always finite
  double std_error;  // NaN where there is none
};

struct MetricScores {
  std::string name;
  int version = 1;
  Goal goal;
  std::vector<Score> scores;
  // Of the overall score:
  std::vector<double> blocks;
  std::vector<double> terms;  // the means that it is made of, if more than one
};

// Of one cell. A metric, slice or step without a finite value is absent.
struct Scores {
  std::vector<MetricScores> metrics;
  size_t dof = 0;                    // of standard errors from the blocks
  double validation_score = NAN;     // of a sweep's variant, on the ranking metric
  std::string unranked;              // why they cannot be trusted, if so
  std::vector<std::string> remarks;  // without semicolons, which join them in the store

  const MetricScores* metric(std::string_view name) const {
    const auto found = std::ranges::find(metrics, name, &MetricScores::name);
    return found == metrics.end() ? nullptr : &*found;
  }

  const Score* find(const Measure& measure) const {
    const MetricScores* own = metric(measure.metric);
    if (!own) return nullptr;
    const auto found = std::ranges::find_if(own->scores, [&](const Score& score) {
      return score.step == measure.step && score.slice == measure.slice;
    });
    return found == own->scores.end() ? nullptr : &*found;
  }
};

}  // namespace headbench
