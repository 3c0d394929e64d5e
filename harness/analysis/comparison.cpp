#include "harness/analysis/comparison.hpp"

#include "harness/statistics/holm.hpp"

namespace headbench::analysis {
namespace {

using Outcome = Comparison::Outcome;

Outcome outcome_of(const Question& question, const Estimate& gap, bool is_clear,
                   const Entry* truth) {
  const auto& [first, second, measure] = question;
  if (std::isnan(gap.std_error)) return gap.value == 0 ? Outcome::level : Outcome::untested;
  if (!is_clear) return Outcome::level;
  // Smaller than the gap where the two miss a target from opposite sides.
  Estimate worsening = gap;
  worsening.value = badness(first, measure, truth) - badness(second, measure, truth);
  const bool can_win =
      !std::isnan(worsening.value) && first.unranked().empty() && second.unranked().empty();
  if (!can_win || worsening.p_value() >= statistics::significance) return Outcome::differ;
  return worsening.value < 0 ? Outcome::first_better : Outcome::second_better;
}

}  // namespace

double badness(const Entry& entry, const Measure& measure, const Entry* truth) {
  const Goal goal = entry.goal(measure.metric);
  const bool follows_truth = truth && goal.kind == Goal::Kind::truth;
  return goal.badness(entry.estimate(measure).value,
                      follows_truth ? truth->estimate(measure).value : NAN);
}

std::vector<Comparison> compare(std::span<const Question> questions, const Entry* truth) {
  std::vector<Comparison> answers;
  std::vector<double> p_values;
  for (const auto& [first, second, measure] : questions) {
    p_values.push_back(
        answers.emplace_back(Comparison{difference(first, second, measure)}).difference.p_value());
  }
  for (size_t i = 0; const double p_value : statistics::holm(p_values)) {
    answers[i].p_value = p_value;
    answers[i].outcome =
        outcome_of(questions[i], answers[i].difference, p_value < statistics::significance, truth);
    ++i;
  }
  return answers;
}

}  // namespace headbench::analysis
