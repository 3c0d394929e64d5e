// Faults of shape.
#include "harness/analysis/diagnosis.hpp"

#include <functional>

#include <fmt/format.h>

#include "harness/analysis/comparison.hpp"
#include "harness/statistics/holm.hpp"

namespace headbench::analysis {
namespace {

// The scale on which a gap is measured.
enum class Size { of_share, of_ratio, of_shift, of_count, of_squares, of_excess };

// Phrases take {own}, {ideal}, {gap} and {region}. An empty one means that the side is no fault.
struct Symptom {
  std::string metric;
  Size size;
  double least;  // gap that matters; findings are ordered by their multiples of it
  const char* above;
  const char* below = "";
};

std::vector<Symptom> symptoms_against_truth(const Entry& head) {
  using enum Size;
  std::vector<Symptom> symptoms{
      {"mse", of_squares, 0.1,
       "makes too little of the context or has the wrong mean: mse {own:.3g}, the truth "
       "{ideal:.3g}"},
      {"bias", of_shift, 0.1, "is shifted up by {gap:.2g}", "is shifted down by {gap:.2g}"},
      {"spread_ratio", of_ratio, 0.04, "is too wide, at {own:.3f} of the truth's spread",
       "is too narrow, at {own:.3f} of the truth's spread"},
      {"modes", of_count, 0.1, "shows too many modes: {own:.2f} on average, the truth {ideal:.2f}",
       "shows too few modes: {own:.2f} on average, the truth {ideal:.2f}"},
      {"missed_mass", of_share, 0.045,
       "misses {own:.1f}% of what happens, the truth's own draws {ideal:.1f}%"},
      {"stray_mass", of_share, 0.045,
       "puts {own:.1f}% on values that hardly occur, the truth {ideal:.1f}%"},
      {"lower_tail", of_share, 0.03,
       "has too heavy a lower tail: {own:.2f}% beyond the truth's 1% quantile",
       "has too light a lower tail: {own:.2f}% beyond the truth's 1% quantile"},
      {"upper_tail", of_share, 0.03,
       "has too heavy an upper tail: {own:.2f}% beyond the truth's 99% quantile",
       "has too light an upper tail: {own:.2f}% beyond the truth's 99% quantile"},
      {"excess_variogram", of_squares, 0.1,
       "has the wrong dependence between steps: excess_variogram {own:.3g}"},
      {"excess_crps", of_excess, truth_margin,
       "departs from the truth's distribution: excess_crps {own:.2g}"}};
  for (const MetricScores& metric : head.cells[0].scores().metrics) {
    constexpr const char* phrase = "puts {own:.1f}% in {region}, the truth {ideal:.1f}%";
    if (metric.name.starts_with("share_"))
      symptoms.push_back({metric.name, of_share, 0.025, phrase, phrase});
  }
  return symptoms;
}

std::vector<Symptom> symptoms_against_targets() {
  constexpr const char* wide = "has intervals too wide: the {ideal:.0f}% one covers {own:.1f}%";
  constexpr const char* narrow = "has intervals too narrow: the {ideal:.0f}% one covers {own:.1f}%";
  return {{"coverage_90", Size::of_share, 0.04, wide, narrow},
          {"coverage_50", Size::of_share, 0.04, wide, narrow},
          {"bias", Size::of_shift, 0.1, "forecasts too high by {gap:.3g}",
           "forecasts too low by {gap:.3g}"}};
}

// `unit` is the truth row, or else the head itself.
double size_of(const Symptom& symptom, double own, double ideal, const Entry& unit) {
  const double gap = std::abs(own - ideal);
  const double scale = std::abs(unit.on_contexts({scale_metric(symptom.metric)}).value);
  // On this scale a share's noise is the same wherever it lies.
  const auto angle = [](double share) { return std::asin(std::sqrt(std::clamp(share, 0.0, 1.0))); };
  switch (symptom.size) {
    case Size::of_share:
      return std::abs(angle(own) - angle(ideal));
    case Size::of_ratio:
      return std::abs(std::log(own / ideal));
    case Size::of_shift:
      return gap / scale;
    case Size::of_count:
      return gap;
    case Size::of_squares:
      return std::sqrt(gap / scale);
    case Size::of_excess:  // any fault shows here, so it names none and goes last
      return std::min(own / scale, symptom.least);
  }
  return 0;
}

// A head that has no noise, and hits the target in every block.
Entry on_target(const Entry& head, const std::string& metric) {
  const Goal goal = head.goal(metric);
  const MetricScores scores{metric,
                            1,
                            goal,
                            {{all_contexts, 0, goal.target, 0}},
                            std::vector(head.blocks(metric).size(), goal.target)};
  return {"", {{{}, Scores{{scores}, head.dof()}}}};
}

}  // namespace

std::vector<Finding> diagnose(const Entry& head, const Entry* truth) {
  std::vector<std::pair<double, Finding>> sized;
  std::vector<double> p_values;
  for (const Symptom& symptom : truth ? symptoms_against_truth(head) : symptoms_against_targets()) {
    const Measure measure{symptom.metric};
    const double own = head.on_contexts(measure).value;
    const double ideal =
        truth ? truth->on_contexts(measure).value : head.goal(symptom.metric).target;
    if (std::isnan(own - ideal)) continue;
    const double unit = symptom.size == Size::of_share ? 100 : 1;
    const std::string text = fmt::format(
        fmt::runtime(own > ideal ? symptom.above : symptom.below), fmt::arg("own", unit * own),
        fmt::arg("ideal", unit * ideal), fmt::arg("gap", std::abs(own - ideal)),
        fmt::arg("region", symptom.metric.substr(symptom.metric.find('_') + 1)));
    const double size =
        text.empty() ? 0 : size_of(symptom, own, ideal, truth ? *truth : head) / symptom.least;
    const double p_value = !(size >= 1) ? 1
                           : truth      ? p_value_of_gap(head, *truth, measure)
                                   : p_value_of_gap(head, on_target(head, symptom.metric), measure);
    sized.emplace_back(size, Finding{symptom.metric, text});
    p_values.push_back(std::isnan(p_value) ? 1 : p_value);
  }

  std::multimap<double, Finding, std::greater<>> found;
  for (size_t i = 0; const double p_value : statistics::holm(p_values)) {
    if (p_value < statistics::significance) found.insert(sized[i]);
    ++i;
  }
  std::vector<Finding> findings;
  for (const auto& [size, finding] : found) findings.push_back(finding);
  return findings;
}

}  // namespace headbench::analysis
