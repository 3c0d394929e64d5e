#include "harness/statistics/contest.hpp"

#include <functional>
#include <numbers>

#include "harness/statistics/blocks.hpp"

namespace headbench::statistics {
namespace {

// A multiple of the leader's standard deviation, which a difference between two heads that are as
// steady as each other cannot pass.
constexpr double most_context_noise = 2;

// Likewise over runs: 10 for three of them, which often agree by luck, and 5 for ten.
double most_run_noise(const Scatter& leader) {
  return 4.5 + 22 / std::max(leader.dof * leader.dof, 1.0);
}

std::vector<double> descending(std::vector<double> values) {
  std::ranges::sort(values, std::greater());
  return values;
}

// Lowers the highest values to one level, so that their mean falls by `relief`. `highest` has them
// in descending order.
std::vector<double> forgiven(std::vector<double> values, std::span<const double> highest,
                             double relief) {
  if (relief == 0 || values.empty()) return values;
  double kept = -relief * static_cast<double>(values.size());
  double level = 0;
  for (size_t count = 1; count <= highest.size(); ++count) {
    kept += highest[count - 1];
    level = kept / static_cast<double>(count);
    if (count < highest.size() && level >= highest[count]) break;
  }
  for (double& value : values) value = std::min(value, level);
  return values;
}

Estimate error_of_runs(const Contest& contest, const Scatter& rival, double most_noise) {
  const Scatter& leader = contest.leader_scatter;
  if (leader.variance() == 0) return {};
  // Never less than the leader's, or a few runs could all be forgiven down to no error at all.
  const double variance =
      std::clamp(rival.variance(), leader.variance(), most_noise * most_noise * leader.variance());
  const double dof = leader.dof + rival.dof;
  const double pooled = (leader.squares + rival.dof * variance) / dof;
  return {0,
          std::sqrt(pooled / static_cast<double>(contest.leader_runs) +
                    variance / static_cast<double>(contest.runs.size())),
          dof};
}

// A rival that loses in every block can be forgiven down to no error too. That is only as telling
// as so many tosses of a coin.
double least_p_from_signs(const Contest& contest) {
  if (contest.blocks.empty()) return 0;
  return std::pow(0.5, std::min(contest.blocks.size() - 1, 2 * contest.dof + 1));
}

}  // namespace

double p_value_of(const Contest& contest) {
  if (contest.dof == 0 || std::isnan(contest.leader_error)) return NAN;
  const double ceiling =
      contest.leader_error > 0 ? most_context_noise * contest.leader_error : HUGE_VAL;
  const auto dof = static_cast<double>(contest.dof);
  const std::vector<double> highest_blocks = descending(contest.blocks),
                            highest_runs = descending(contest.runs);
  double least = 1, strongest = 0;
  // As more is forgiven, the gap in standard errors rises to one peak.
  for (int step = 0; step < 300 && least > 1e-12; ++step) {
    const double gap = contest.gap * std::pow(0.97, step);
    const double relief = contest.gap - gap;
    const double error =
        contest.blocks.empty()
            ? std::numbers::sqrt2 * contest.leader_error
            : mean_of_blocks(forgiven(contest.blocks, highest_blocks, relief), contest.dof)
                  .std_error;
    const Scatter runs(forgiven(contest.runs, highest_runs, relief));
    const double p_value =
        with_error({gap, std::min(error, ceiling), dof},
                   error_of_runs(contest, runs, most_run_noise(contest.leader_scatter)))
            .p_value();
    least = std::min(least, step == 0 ? p_value : std::max(p_value, least_p_from_signs(contest)));
    const double strength =
        gap / with_error({gap, error, dof}, error_of_runs(contest, runs, HUGE_VAL)).std_error;
    if (!(strength > strongest)) break;
    strongest = strength;
  }
  return least;
}

}  // namespace headbench::statistics
