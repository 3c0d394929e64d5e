#include "harness/analysis/comparison.hpp"

#include "harness/statistics/holm.hpp"

namespace headbench::analysis {
namespace {

using Outcome = Comparison::Outcome;

Outcome outcome_of(const Question& question, const Comparison& answer, size_t questions,
                   const Entry* truth) {
  const Estimate& gap = answer.difference;
  const auto& [first, second, measure] = question;
  if (std::isnan(gap.std_error)) return gap.value == 0 ? Outcome::level : Outcome::untested;
  if (answer.p_value >= statistics::significance) return Outcome::level;

  Estimate worsening = gap;
  worsening.value = badness(first, measure, truth) - badness(second, measure, truth);
  if (std::isnan(worsening.value) || !first.unranked().empty() || !second.unranked().empty())
    return Outcome::differ;
  // Where the two miss a target from opposite sides, that is less than the gap, and needs its own
  // test.
  const bool is_less = std::abs(worsening.value) < 0.999 * std::abs(gap.value);
  if (is_less && static_cast<double>(questions) * worsening.p_value() >= statistics::significance)
    return Outcome::differ;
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
    answers[i].outcome = outcome_of(questions[i], answers[i], answers.size(), truth);
    ++i;
  }
  return answers;
}

}  // namespace headbench::analysis
