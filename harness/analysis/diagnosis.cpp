#include <fmt/format.h>

#include "harness/analysis/comparison.hpp"
#include "harness/statistics/holm.hpp"

namespace headbench::analysis {
namespace {

// Phrases take {own}, {ideal}, {gap} and {region}. An empty one means that the side is no fault.
struct Symptom {
  std::string metric;
  const char* above;
  const char* below = "";
  double unit = 1;
};

constexpr double percent = 100;

std::vector<Symptom> symptoms_against_truth(const Entry& head) {
  std::vector<Symptom> symptoms{
      {"mse",
       "makes too little of the context or has the wrong mean: mse {own:.3g}, the truth "
       "{ideal:.3g}"},
      {"bias", "is shifted up by {gap:.2g}", "is shifted down by {gap:.2g}"},
      {"spread_ratio", "is too wide, at {own:.3f} of the truth's spread",
       "is too narrow, at {own:.3f} of the truth's spread"}};
  for (const MetricScores& metric : head.cells[0].scores().metrics) {
    constexpr const char* phrase = "puts {own:.1f}% in {region}, the truth {ideal:.1f}%";
    if (metric.name.starts_with("share_"))
      symptoms.push_back({metric.name, phrase, phrase, percent});
  }
  symptoms.insert(
      symptoms.end(),
      {{"modes", "shows too many modes: {own:.2f} on average, the truth {ideal:.2f}",
        "shows too few modes: {own:.2f} on average, the truth {ideal:.2f}"},
       {"missed_mass", "misses {own:.1f}% of what happens, the truth's own draws {ideal:.1f}%", "",
        percent},
       {"stray_mass", "puts {own:.1f}% on values that hardly occur, the truth {ideal:.1f}%", "",
        percent},
       {"lower_tail", "has too heavy a lower tail: {own:.2f}% beyond the truth's 1% quantile",
        "has too light a lower tail: {own:.2f}% beyond the truth's 1% quantile", percent},
       {"upper_tail", "has too heavy an upper tail: {own:.2f}% beyond the truth's 99% quantile",
        "has too light an upper tail: {own:.2f}% beyond the truth's 99% quantile", percent},
       {"excess_variogram", "has the wrong dependence between steps: excess_variogram {own:.3g}"},
       {"excess_crps", "departs from the truth's distribution: excess_crps {own:.2g}"}});
  return symptoms;
}

std::vector<Symptom> symptoms_against_targets() {
  constexpr const char* wide = "has intervals too wide: the {ideal:.0f}% one covers {own:.1f}%";
  constexpr const char* narrow = "has intervals too narrow: the {ideal:.0f}% one covers {own:.1f}%";
  return {{"coverage_90", wide, narrow, percent},
          {"coverage_50", wide, narrow, percent},
          {"bias", "forecasts too high by {gap:.3g}", "forecasts too low by {gap:.3g}"}};
}

}  // namespace

std::vector<Finding> diagnose(const Entry& head, const Entry* truth) {
  struct Test {
    Finding finding;
    double errors;  // how many standard errors from the ideal
  };
  std::vector<Test> tests;
  std::vector<double> p_values;
  for (const Symptom& symptom : truth ? symptoms_against_truth(head) : symptoms_against_targets()) {
    Estimate gap = head.estimate({symptom.metric});
    const double own = gap.value;
    if (std::isnan(own)) continue;
    if (truth) {
      gap = difference(head, *truth, {symptom.metric});
    } else {
      gap.value -= head.goal(symptom.metric).target;
    }
    const std::string text = fmt::format(
        fmt::runtime(gap.value > 0 ? symptom.above : symptom.below),
        fmt::arg("own", symptom.unit * own), fmt::arg("ideal", symptom.unit * (own - gap.value)),
        fmt::arg("gap", std::abs(gap.value)),
        fmt::arg("region", symptom.metric.substr(symptom.metric.find('_') + 1)));
    tests.push_back({{symptom.metric, text}, std::abs(gap.value) / gap.std_error});
    p_values.push_back(gap.p_value());
  }

  const std::vector<double> adjusted = statistics::holm(p_values);
  std::vector<Test> found;
  double strongest = 0;
  for (size_t i = 0; i < tests.size(); ++i) {
    if (adjusted[i] >= statistics::significance || tests[i].finding.text.empty()) continue;
    found.push_back(tests[i]);
    strongest = std::max(strongest, tests[i].errors);
  }
  // A faint cause does not explain a strong symptom.
  std::ranges::stable_partition(found,
                                [&](const Test& test) { return test.errors >= strongest / 5; });
  std::vector<Finding> findings(found.size());
  std::ranges::transform(found, findings.begin(), &Test::finding);
  return findings;
}

}  // namespace headbench::analysis
