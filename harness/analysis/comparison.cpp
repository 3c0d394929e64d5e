#include "harness/analysis/comparison.hpp"

#include "harness/statistics/holm.hpp"

namespace headbench::analysis {

double badness(const Entry& entry, const Measure& measure, const Entry* truth) {
  const Goal goal = entry.goal(measure.metric);
  const bool follows_truth = truth && goal.kind == Goal::Kind::truth;
  return goal.badness(entry.estimate(measure).value,
                      follows_truth ? truth->estimate(measure).value : NAN);
}

std::vector<Comparison> compare(std::span<const Question> questions, const Entry* truth) {
  using enum Comparison::Outcome;
  std::vector<Comparison> answers;
  std::vector<double> p_differ, p_better;
  for (const auto& [first, second, measure] : questions) {
    const Estimate gap = difference(first, second, measure);
    Estimate worsening = gap;
    worsening.value = badness(first, measure, truth) - badness(second, measure, truth);
    const bool can_win =
        !std::isnan(worsening.value) && first.unranked().empty() && second.unranked().empty();
    p_differ.push_back(gap.p_value());
    p_better.push_back(!can_win                       ? 1
                       : worsening.value == gap.value ? p_differ.back()
                                                      : worsening.p_value());
    const bool is_testable = !std::isnan(gap.std_error) || worsening.value == 0;
    answers.push_back({gap, NAN,
                       !is_testable          ? untested
                       : worsening.value < 0 ? first_better
                                             : second_better});
  }
  p_differ = statistics::holm(p_differ);
  p_better = statistics::holm(p_better);
  for (size_t i = 0; i < answers.size(); ++i) {
    answers[i].p_value = p_differ[i];
    if (answers[i].outcome == untested || p_better[i] < statistics::significance) continue;
    answers[i].outcome = p_differ[i] < statistics::significance ? differ : level;
  }
  return answers;
}

}  // namespace headbench::analysis
