#include "harness/metrics/scorer.hpp"

#include <algorithm>

#include "harness/metrics/evidence.hpp"

namespace headbench::metrics {

Scorer::Scorer(std::vector<Metric> metrics, size_t horizon)
    : metrics_(std::move(metrics)), horizon_(horizon) {
  for (const Metric& metric : metrics_) {
    const Formula& formula = metric.formula;
    first_terms_.push_back(row_size() + formula.terms);
    first_summaries_.push_back(summary_count() +
                               formula.summary_size * (formula.of_step ? horizon : 1));
  }
}

template <class Summaries>
auto Scorer::summary_of(Summaries& summaries, size_t metric, size_t step) const {
  const size_t size = metrics_[metric].formula.summary_size;
  return std::span(summaries).subspan(size == 0 ? 0 : first_summaries_[metric] + step * size, size);
}

Truth Scorer::summarise(std::span<const float> true_draws, Scale scale) const {
  Truth truth{sort_steps(true_draws, horizon_), std::vector<double>(summary_count())};
  const Paths paths{true_draws, true_draws.size() / horizon_, scale.deviation};
  for (size_t metric = 0; metric < metrics_.size(); ++metric) {
    const auto summarise = metrics_[metric].formula.summarise_paths;
    if (summarise) summarise(paths, summary_of(truth.summaries, metric));
  }
  Sorted sorted;
  for (size_t step = 0; step < horizon_; ++step) {
    sorted.assign({&truth.sorted[step * paths.draws], paths.draws}, scale.mean, scale.deviation);
    for (size_t metric = 0; metric < metrics_.size(); ++metric) {
      const auto summarise = metrics_[metric].formula.summarise_step;
      if (summarise) summarise(sorted, summary_of(truth.summaries, metric, step));
    }
  }
  return truth;
}

void Scorer::score(const Forecast& forecast, const Truth& truth, Terms terms) const {
  const Scale scale = forecast.scale;
  const auto terms_of = [&](size_t metric, size_t row) {
    return terms.subspan(row * row_size() + first_term(metric), metrics_[metric].formula.terms);
  };
  std::ranges::fill(terms, 0);
  const bool is_complete =
      std::ranges::none_of(forecast.future, [](float value) { return std::isnan(value); });
  terms[path_weight] = is_complete ? 1 : 0;
  const Paths paths{forecast.draws, forecast.draws.size() / horizon_, scale.deviation};
  for (size_t metric = 0; metric < metrics_.size(); ++metric) {
    const auto& of_paths = metrics_[metric].formula.of_paths;
    if (!of_paths || !is_complete) continue;
    of_paths({paths, {forecast.future, 1, scale.deviation}, summary_of(truth.summaries, metric)},
             terms_of(metric, 0));
  }

  const std::vector<float> sorted = sort_steps(forecast.draws, horizon_);
  const size_t true_count = truth.sorted.size() / horizon_;
  Sorted draws;
  Sorted true_draws;
  std::vector<Rank> ranks;
  for (size_t step = 0; step < horizon_; ++step) {
    if (std::isnan(forecast.future[step])) continue;
    terms[(step + 1) * row_size() + step_weight] = 1;
    draws.assign({&sorted[step * paths.draws], paths.draws}, scale.mean, scale.deviation);
    if (true_count > 0) {
      true_draws.assign({&truth.sorted[step * true_count], true_count}, scale.mean,
                        scale.deviation);
      rank_all(draws, true_draws, ranks);
    }
    const double observed = scale.undo(forecast.future[step]);
    StepEvidence evidence{draws, observed, rank_of(observed, draws), forecast.series, true_draws,
                          ranks, {},       forecast.levels};
    for (size_t metric = 0; metric < metrics_.size(); ++metric) {
      const auto& of_step = metrics_[metric].formula.of_step;
      if (!of_step) continue;
      evidence.summary = summary_of(truth.summaries, metric, step);
      of_step(evidence, terms_of(metric, step + 1));
    }
    for (size_t term = 0; term < row_size(); ++term) {
      terms[term] += terms[(step + 1) * row_size() + term];
    }
  }
  for (size_t metric = 0; metric < metrics_.size(); ++metric) {
    if (!metrics_[metric].formula.of_step) continue;
    for (double& sum : terms_of(metric, 0)) sum /= static_cast<double>(horizon_);
  }
  terms[step_weight] /= static_cast<double>(horizon_);
}

double Scorer::value_of(std::string_view metric, std::span<const double> terms) const {
  const size_t index = std::ranges::find(metrics_, metric, &Metric::name) - metrics_.begin();
  const Formula& formula = metrics_.at(index).formula;
  std::vector<double> means(formula.terms);
  for (size_t term = 0; term < means.size(); ++term)
    means[term] = terms[first_term(index) + term] / terms[step_weight];
  return formula.finish(means);
}

void Scorer::score_density(double scaled_log_density, Scale scale, Terms terms) const {
  terms[step_weight] = terms[row_size() + step_weight] = 1;
  for (size_t metric = 0; metric < metrics_.size(); ++metric) {
    terms[first_term(metric)] = terms[row_size() + first_term(metric)] =
        metrics_[metric].formula.of_density(scaled_log_density, scale.deviation);
  }
}

}  // namespace headbench::metrics
