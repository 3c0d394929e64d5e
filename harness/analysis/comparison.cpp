#include "harness/analysis/comparison.hpp"

#include "harness/statistics/contest.hpp"

namespace headbench::analysis {
namespace {

using Outcome = Comparison::Outcome;

// Of a rival that is worse by `gap`, with higher scores if `sign` is 1 and lower ones if -1.
double test_rival(const Entry& rival, const Entry& leader, const Measure& measure, double gap,
                  double sign, const std::optional<statistics::Scatter>& usual_scatter) {
  const std::vector<double> leader_runs = leader.runs(measure);
  statistics::Contest contest{
      .gap = gap,
      .blocks = block_differences(rival, leader, measure),
      .dof = leader.dof(),
      .leader_error = leader.on_contexts(measure).std_error,
      .runs = rival.runs(measure),
      .leader_runs = leader_runs.size(),
      .leader_scatter = usual_scatter.value_or(statistics::Scatter(leader_runs))};
  for (double& block : contest.blocks) block *= sign;
  for (double& run : contest.runs) run *= sign;
  const double p_value = p_value_of(contest);
  if (rival.data_seeds().size() == 1 || rival.data_seeds() != leader.data_seeds()) return p_value;
  // What a training set does to both alike is in the leader's scatter, and cancels only in pairs.
  Estimate paired = difference(rival, leader, measure);
  paired.value = gap;
  return std::min(p_value, paired.p_value());
}

// No luck of seeds or contexts, nor the lack of them, excuses half as much again as the leader's
// worst run.
bool is_far_worse(const Entry& rival, const Entry& leader, const Measure& measure) {
  const Measure loss{scale_metric(measure.metric)};
  const std::vector<double> runs = leader.runs(loss);
  return leader.dof() > 0 && !runs.empty() &&
         rival.on_contexts(loss).value > 1.5 * std::ranges::max(runs);
}

}  // namespace

double badness(const Entry& entry, const Measure& measure, const Entry* truth) {
  const Goal goal = entry.goal(measure.metric);
  const bool follows_truth = truth && goal.kind == Goal::Kind::truth;
  return goal.badness(entry.on_contexts(measure).value,
                      follows_truth ? truth->on_contexts(measure).value : NAN);
}

bool can_rank_by(const Measure& measure) {
  constexpr std::array metrics{"excess_crps", "crps", "sql", "wql", "mase", "mae"};
  return measure.is_overall() && std::ranges::count(metrics, measure.metric) > 0;
}

double p_value_of_gap(const Entry& entry, const Entry& reference, const Measure& measure) {
  const double gap = entry.on_contexts(measure).value - reference.on_contexts(measure).value;
  if (std::isnan(gap)) return NAN;
  return test_rival(entry, reference, measure, std::abs(gap), std::copysign(1, gap), {});
}

Comparison compare(const Entry& first, const Entry& second, const Measure& measure,
                   const Standard& standard) {
  for (const Entry* entry : {&first, &second}) {
    if (entry->goal(measure.metric).kind == Goal::Kind::incomparable)
      return {Outcome::incomparable};
  }
  const auto unless_clear = [&](double p_value, Outcome clear) -> Comparison {
    if (std::isnan(p_value)) return {Outcome::untested};
    return {p_value < standard.level ? clear : Outcome::level, p_value};
  };
  const double worsening =
      badness(first, measure, standard.truth) - badness(second, measure, standard.truth);
  if (std::isnan(worsening)) {
    const Estimate gap = difference(first, second, measure);
    return unless_clear(std::isnan(gap.std_error) ? NAN : gap.p_value(), Outcome::differ);
  }

  const bool one_diverges = can_rank_by(measure) && first.diverges() != second.diverges();
  const bool first_leads = one_diverges ? second.diverges() : worsening < 0;
  const Entry& leader = first_leads ? first : second;
  const Entry& rival = first_leads ? second : first;
  const bool may_win = leader.unranked().empty() && (rival.diverges() || !leader.diverges());
  const Outcome win = !may_win      ? Outcome::differ
                      : first_leads ? Outcome::first_better
                                    : Outcome::second_better;
  if (one_diverges) return {win};

  const double gap = rival.on_contexts(measure).value - leader.on_contexts(measure).value;
  const Comparison answer = unless_clear(test_rival(rival, leader, measure, std::abs(worsening),
                                                    std::copysign(1, gap), standard.usual_scatter),
                                         win);
  if (answer.outcome == win) return answer;
  if (can_rank_by(measure) && is_far_worse(rival, leader, measure)) return {win};
  // They miss a target from opposite sides.
  if (std::abs(worsening) < 0.999 * std::abs(gap))
    return unless_clear(p_value_of_gap(rival, leader, measure), Outcome::differ);
  return answer;
}

}  // namespace headbench::analysis
