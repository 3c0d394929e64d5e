// Applies a list of metrics to one context's draws.
#pragma once

#include <cmath>

#include "harness/metrics/metric.hpp"
#include "harness/model/dataset.hpp"

namespace headbench::metrics {

// All that is kept of one context's true draws.
struct Truth {
  std::vector<float> sorted;      // steps x draws, scaled
  std::vector<double> summaries;  // the metrics' own
};

// One context. Draws and future are scaled as the head saw them, so that a draw can tie with an
// observed value, as it must at a point mass.
struct Forecast {
  std::span<const float> draws;   // draws x steps
  std::span<const float> future;  // NaN where missing
  Scale scale = {};
  Background series = {};
  std::span<const double> levels = {};  // as in StepEvidence
};

class Scorer {
 public:
  Scorer(std::vector<Metric> metrics, size_t horizon);

  const std::vector<Metric>& metrics() const { return metrics_; }
  size_t horizon() const { return horizon_; }

  // A context's terms are a row for the whole horizon, then one for each step. A row starts with
  // what it counts for: the share of its steps that are observed, and 1 if they all are.
  static constexpr size_t step_weight = 0, path_weight = 1;
  size_t row_size() const { return first_terms_.back(); }
  size_t term_count() const { return (horizon_ + 1) * row_size(); }
  size_t first_term(size_t metric) const { return first_terms_[metric]; }
  size_t summary_count() const { return first_summaries_.back(); }

  Truth summarise(std::span<const float> true_draws, Scale scale) const;

  // `truth` is empty for real data.
  void score(const Forecast& forecast, const Truth& truth, Terms terms) const;

  // Of one context, from its terms. NaN where it has none.
  double value_of(std::string_view metric, std::span<const double> terms) const;

  // For a scorer of density metrics, whose horizon is the first step alone.
  void score_density(double scaled_log_density, Scale scale, Terms terms) const;

 private:
  template <class Summaries>
  auto summary_of(Summaries& summaries, size_t metric, size_t step = 0) const;

  std::vector<Metric> metrics_;
  size_t horizon_;
  std::vector<size_t> first_terms_{2}, first_summaries_{0};
};

}  // namespace headbench::metrics
