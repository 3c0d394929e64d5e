#pragma once

#include <functional>
#include <optional>
#include <string>

#include "harness/metrics/evidence.hpp"
#include "harness/model/dataset.hpp"
#include "harness/model/scores.hpp"

namespace headbench::metrics {

using Terms = std::span<double>;
using MeanTerms = std::span<const double>;

// A metric gives a few terms for each context; its value is `finish` of their means.
struct Formula {
  // One of the three. The terms of steps are also averaged over the horizon.
  std::function<void(const StepEvidence&, Terms)> of_step = {};
  std::function<void(const PathEvidence&, Terms)> of_paths = {};
  double (*of_density)(double scaled_log_density, double unit) = nullptr;
  size_t terms = 1;
  double (*finish)(MeanTerms) = [](MeanTerms means) { return means[0]; };
  const char* undefined = "its draws are too large";  // why it may have no value
  // The quantiles that will do in place of draws, if any will.
  std::optional<std::vector<double>> levels = {};

  // Work on the truth alone, done once for all heads. It writes `summary_size` numbers.
  size_t summary_size = 0;
  void (*summarise_step)(const Sorted& truth, std::span<double> summary) = nullptr;
  void (*summarise_paths)(const Paths& truth, std::span<double> summary) = nullptr;
};

inline double ratio(MeanTerms means) { return means[0] / means[1]; }

// The usual case: the mean of one number for each step.
template <class OfStep>
Formula mean_of(OfStep of_step, const std::optional<std::vector<double>>& levels = {}) {
  return {.of_step = [=](const StepEvidence& step, Terms terms) { terms[0] = of_step(step); },
          .levels = levels};
}

enum class Needs { observed, truth, density };

inline constexpr Goal lower{Goal::Kind::lower};
inline constexpr Goal like_truth{Goal::Kind::truth};
inline constexpr Goal never_ranks{Goal::Kind::none};
constexpr Goal closest_to(double target) { return {Goal::Kind::target, target}; }

struct Metric {
  std::string name;
  Goal goal;
  int version;  // raise it when the same draws give another value
  Needs needs;
  Formula formula;
};

// Every metric, from registry.cpp.
std::vector<Metric> all_metrics(size_t horizon, const std::vector<Region>& regions,
                                bool has_truth = true);

}  // namespace headbench::metrics
