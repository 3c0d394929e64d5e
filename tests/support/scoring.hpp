#pragma once

#include <map>

#include "harness/metrics/metric.hpp"
#include "harness/metrics/scorer.hpp"

namespace headbench::testing {

// Each metric's value for one context. `draws` and `truth` are draws x steps; the region `middle`
// is from -1 to 1.
inline std::map<std::string, double> scores_of(const metrics::Forecast& forecast,
                                               const std::vector<float>& truth = {}) {
  const size_t horizon = forecast.future.size();
  auto all = metrics::all_metrics(horizon, {{"middle", -1, 1}});
  std::erase_if(all, [&](const auto& metric) {
    return metric.needs == metrics::Needs::density ||
           (metric.needs == metrics::Needs::truth && truth.empty());
  });
  const metrics::Scorer scorer(all, horizon);
  std::vector<double> terms(scorer.term_count());
  scorer.score(forecast, truth.empty() ? metrics::Truth{} : scorer.summarise(truth, forecast.scale),
               terms);
  std::map<std::string, double> scores;
  for (size_t i = 0; i < all.size(); ++i) {
    scores[all[i].name] =
        all[i].formula.finish(std::span(terms).subspan(scorer.first_term(i), all[i].formula.terms));
  }
  return scores;
}

inline std::map<std::string, double> scores_of(const std::vector<float>& draws, float observed,
                                               const std::vector<float>& truth = {}) {
  return scores_of({draws, {&observed, 1}}, truth);
}

}  // namespace headbench::testing
